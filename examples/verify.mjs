// Checks a Takeback export from docs/log-format.md alone: node verify.mjs game.jsonl
// It checks the chain, the signature and the revealed dice. Only Takeback can check the rules.
import { createHash, createHmac, createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const hex = (digits) => Buffer.from(digits, "hex");

function fail(reason) {
  console.log(`FAILED: ${reason}`);
  process.exit(1);
}

function drawValue(secret, { stream, counter, bound }) {
  const limit = 2n ** 256n - (2n ** 256n % BigInt(bound));
  for (let attempt = 0; ; attempt++) {
    const digest = createHmac("sha256", hex(secret)).update(`${stream}\n${counter}\n${attempt}`);
    const number = BigInt(`0x${digest.digest("hex")}`);
    if (number < limit) return Number(number % BigInt(bound));
  }
}

const lines = readFileSync(process.argv[2], "utf8").replace(/^\uFEFF/, "").split(/\r?\n/)
  .filter((line) => line && !/^\{"(salt|discloses)":/.test(line)); // a tournament's bodies are left unchecked
const { checkpoint, game, length, hash, key, signature } = JSON.parse(lines.pop());
if (checkpoint !== 1) fail("the last line is no checkpoint of format 1");

const entries = lines.map((line) => JSON.parse(line));
entries.forEach((entry, seq) => {
  if (entry.seq !== seq || entry.prev !== (seq ? sha256(lines[seq - 1]) : null)) {
    fail(`entry ${seq} does not follow the one before`);
  }
});
if (length !== lines.length || hash !== sha256(lines.at(-1))) fail("the checkpoint is for another log");

const signer = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x: hex(key).toString("base64url") } });
const message = Buffer.from(`takeback checkpoint 1\n${game}\n${length}\n${hash}\n`);
if (!verify(null, message, signer, hex(signature))) fail("the signature does not fit");

const closings = entries.flatMap((entry) => entry.events ?? []).filter((event) => event.type === "game_closed");
const secrets = new Map(closings.flatMap((event) => event.secrets).map((secret) => [sha256(hex(secret)), secret]));
let checked = 0;
for (const entry of entries) {
  for (const draw of (entry.steps ?? []).flatMap((step) => step.draws ?? [])) {
    if (!secrets.has(draw.secret)) continue;
    if (draw.value !== drawValue(secrets.get(draw.secret), draw)) fail(`entry ${entry.seq} holds a forged draw`);
    if (!draw.again) checked++;
  }
}
console.log(`ok: ${length} entries, ${checked} draws checked, signed by ${sha256(hex(key)).slice(0, 32)}`);
