export { type Document, expandPath, readDocument } from '../datasets/document';
export { STANDARD_INPUT } from '../datasets/formats';
