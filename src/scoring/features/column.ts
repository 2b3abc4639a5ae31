/** One feature's value for every sentence of a window. */
export type Column = Float32Array;
