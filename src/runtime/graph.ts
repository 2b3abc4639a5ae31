import { onnx } from 'onnx-proto';

export const { BOOL, FLOAT, INT32, INT64, UINT8 } = onnx.TensorProto.DataType;

const { AttributeType } = onnx.AttributeProto;
const FLOAT_ATTRIBUTES = new Set(['epsilon']);
const CONTRIB = 'com.microsoft';

type Attributes = Record<string, number | number[]>;
type Shape = (string | number)[];

/** Writes an ONNX graph. Values are referred to by name, and a shared tensor's name is a value. */
export class Graph {
  readonly #shared: ReadonlyMap<string, onnx.ITensorProto>;
  readonly #inputs: onnx.IValueInfoProto[] = [];
  readonly #outputs: onnx.IValueInfoProto[] = [];
  readonly #nodes: onnx.INodeProto[] = [];
  readonly #constants: onnx.ITensorProto[] = [];

  constructor(shared: ReadonlyMap<string, onnx.ITensorProto> = new Map()) {
    this.#shared = shared;
  }

  input(name: string, type: number, shape: Shape): string {
    this.#inputs.push(valueInfo(name, type, shape));
    return name;
  }

  constant(dataType: number, value: number | number[]): string {
    const name = `constant${this.#constants.length}`;
    const field = { [FLOAT]: 'floatData', [INT64]: 'int64Data' }[dataType] ?? 'int32Data';
    const dims = Array.isArray(value) ? [value.length] : [];
    this.#constants.push({ name, dataType, dims, [field]: [value].flat() });
    return name;
  }

  op(opType: string, input: string[], attributes: Attributes = {}, domain = ''): string {
    const name = `${opType}${this.#nodes.length}`;
    const attribute = Object.entries(attributes).map(([key, value]) => toAttribute(key, value));
    this.#nodes.push({ name, opType, domain, input, output: [name], attribute });
    return name;
  }

  /** One of ONNX Runtime's own fused operators. */
  fusedOp(opType: string, input: string[], attributes: Attributes = {}): string {
    return this.op(opType, input, attributes, CONTRIB);
  }

  /** Makes the last operator's value a further output, and gives its new name. */
  expose(name: string, shape: Shape): string {
    this.#nodes.at(-1)!.output = [name];
    this.#outputs.push(valueInfo(name, FLOAT, shape));
    return name;
  }

  /** The model's bytes. Its first output is that of the last operator. */
  encode(outputName: string, shape: Shape): Uint8Array {
    this.#nodes.at(-1)!.output = [outputName];
    const used = new Set(this.#nodes.flatMap((node) => node.input!));
    const shared = [...this.#shared.values()].filter((tensor) => used.has(tensor.name!));
    return onnx.ModelProto.encode({
      irVersion: 8,
      opsetImport: [
        { domain: '', version: 17 },
        { domain: CONTRIB, version: 1 },
      ],
      graph: {
        name: outputName,
        node: this.#nodes,
        initializer: [...shared, ...this.#constants],
        input: this.#inputs,
        output: [valueInfo(outputName, FLOAT, shape), ...this.#outputs],
      },
    }).finish();
  }
}

/** A tensor whose bytes lie in another file. */
export function externalTensor(
  name: string,
  dataType: number,
  dims: number[],
  place: { location: string; offset: number; length: number },
): onnx.ITensorProto {
  return {
    name,
    dims,
    dataType,
    dataLocation: onnx.TensorProto.DataLocation.EXTERNAL,
    externalData: Object.entries(place).map(([key, value]) => ({ key, value: String(value) })),
  };
}

function toAttribute(name: string, value: number | number[]): onnx.IAttributeProto {
  if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value };
  if (FLOAT_ATTRIBUTES.has(name)) return { name, type: AttributeType.FLOAT, f: value };
  return { name, type: AttributeType.INT, i: value };
}

function valueInfo(name: string, elemType: number, shape: Shape): onnx.IValueInfoProto {
  const dim = shape.map((size) =>
    typeof size === 'string' ? { dimParam: size } : { dimValue: size },
  );
  return { name, type: { tensorType: { elemType, shape: { dim } } } };
}
