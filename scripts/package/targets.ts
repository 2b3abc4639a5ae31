/** The platforms that ONNX Runtime has binaries for. Intel Macs are not among them. */
export const TARGETS = ['linux-x64', 'linux-arm64', 'win32-x64', 'win32-arm64', 'darwin-arm64'];
