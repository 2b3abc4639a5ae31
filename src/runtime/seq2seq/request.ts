export const DEFAULT_SUMMARIZER = 'facebook/bart-large-cnn';

export const PRECISIONS = ['int8', 'float'] as const;
export type Precision = (typeof PRECISIONS)[number];

/** The paths of a summarizer's files. The encoder and decoder may be the same safetensors file. */
export interface SummarizerFiles {
  encoder: string;
  decoder: string;
  config: string;
  tokenizer: string;
  generationConfig?: string;
  tokenizerConfig?: string;
}

/** Options that override the model's own generation settings. */
export interface GenerationOverrides {
  prefix?: string;
  minTokens?: number;
  maxTokens?: number;
}

export interface SummaryRequest extends GenerationOverrides {
  files: SummarizerFiles;
  texts: readonly string[];
  /**
   * Decodes one text at a time. With int8 weights, batching can change which of two nearly tied
   * words is chosen.
   */
  alone?: boolean;
}

export interface Summary {
  text: string;
  /** Present if the input was longer than the model takes: the share of it that was read. */
  shareRead?: number;
  /** Whether the summary reached the length limit before the model had finished. */
  unfinished: boolean;
}
