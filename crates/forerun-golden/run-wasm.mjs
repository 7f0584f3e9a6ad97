// Runs the wasm32 build of forerun-golden: node run-wasm.mjs FILE.wasm COMMAND
import { readFileSync } from "node:fs";

const [file, command = ""] = process.argv.slice(2);
const commandBytes = Buffer.from(command).values();
let inputBytes;
const output = [];
const errors = [];

const host = {
  command_byte: () => commandBytes.next().value ?? -1,
  input_byte: () => (inputBytes ??= readFileSync(0).values()).next().value ?? -1,
  output_byte: (byte) => output.push(byte),
  error_byte: (byte) => errors.push(byte),
};
const { instance } = await WebAssembly.instantiate(readFileSync(file), { host });
try {
  process.exitCode = instance.exports.main(0, 0);
} finally {
  // Also after a panic, which arrives as a trap with no message.
  process.stderr.write(Buffer.from(errors));
}
process.stdout.write(Buffer.from(output));
