/** Numbers in row-major order. */
export interface Rows {
  data: Float32Array;
  columns: number;
}

export interface Encoder {
  /** Names the weights and the pooling. A profile fits only the encoder it was made with. */
  readonly id: string;
  /** One row of unit length a sentence, in order. A row does not depend on the other sentences. */
  embed(sentences: readonly string[], signal?: AbortSignal): Promise<Rows>;
}

/** The matrix product. A row of the result does not depend on the other rows of `left`. */
export type Multiply = (left: Rows, right: Rows) => Promise<Rows>;

/** Reads one window of sentences, a row of features each, and gives a row of logits each. */
export type ContextModel = (features: Rows) => Promise<Rows>;

/** The heavy arithmetic, which scoring is handed so that it stays free of the runtime. */
export interface Backend {
  encoder: Encoder;
  multiply: Multiply;
  contextModel: ContextModel;
}
