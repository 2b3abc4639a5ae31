/** Numbers in row-major order. */
export interface FloatMatrix {
  data: Float32Array;
  columns: number;
}

export interface Encoder {
  /**
   * Identifies the weights and the pooling. A profile works only with the encoder that it was
   * fitted with.
   */
  readonly id: string;
  /** The name to show the user. Absent for the bundled encoder. */
  readonly name?: string;
  /**
   * Set if the encoder handles all the supported languages. Otherwise it is used only for English.
   */
  readonly multilingual?: true;
  /**
   * Returns one row for each sentence, truncated to the token limit. A row does not depend on the
   * rest of the batch.
   */
  embed(sentences: readonly string[], signal?: AbortSignal): Promise<FloatMatrix>;
}

export interface Vocabulary {
  /** The tokens that the encoder expects before and after a passage. */
  readonly opening: readonly number[];
  readonly closing: readonly number[];
  /** The tokens of a word that follows a space. */
  encodeWord(word: string): readonly number[];
  /** The characters that a token stands for, after the tokenizer's normalisation. */
  spell(id: number): string;
}

/** An interface to the encoder that returns a vector for each token. */
export interface TokenEncoder extends Vocabulary {
  /** The maximum number of tokens in a passage, including the opening and closing tokens. */
  readonly limit: number;
  readonly width: number;
  /** Whether the mean of the token states is normalized to unit length to give the embedding. */
  readonly scalesToUnit: boolean;
  /**
   * Returns the last hidden state of every token, with the passages concatenated. Each passage is
   * encoded independently.
   */
  states(passages: readonly (readonly number[])[], signal?: AbortSignal): Promise<FloatMatrix>;
}

/** The matrix product. A row of the result does not depend on the other rows of `left`. */
export type Multiply = (left: FloatMatrix, right: FloatMatrix) => Promise<FloatMatrix>;

/** A stage of the context model. It is given a row for each sentence, and gives one back. */
export type StageModel = (inputs: FloatMatrix) => Promise<FloatMatrix>;

/**
 * Model inference and matrix arithmetic. It is passed in so that `scoring` need not import
 * `runtime`.
 */
export interface Backend {
  encoder: Encoder;
  tokens: TokenEncoder;
  multiply: Multiply;
  firstStage: StageModel;
  secondStage: StageModel;
  /** The weights that `context/features/wording.ts` scores this sentence with. */
  wordingWeights: (sentence: string) => Int8Array;
}
