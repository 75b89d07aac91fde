// Runs the real binary, on a port and a database of its own.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const BINARY = resolve(
  process.env.RULEBOUND ?? fileURLToPath(new URL('../../../../../target/debug/rulebound', import.meta.url)),
);

export class Server {
  #process;
  #arguments;
  url;

  constructor(folder, extraArguments) {
    this.#arguments = ['serve', '--db', join(folder, 'games.db'), ...extraArguments];
  }

  /** A second start takes the port of the first. */
  async start() {
    const listen = this.url ? new URL(this.url).host : '127.0.0.1:0';
    const child = (this.#process = spawn(BINARY, [...this.#arguments, '--listen', listen], {
      stdio: ['ignore', 'pipe', 'pipe'],
    }));
    let log = '';
    child.stderr.on('data', (text) => (log += text));
    const line = await new Promise((started, failed) => {
      createInterface(child.stdout).once('line', started);
      child.once('error', (error) => failed(new Error(`${error.message}: run cargo build, or set RULEBOUND`)));
      child.once('close', () => failed(new Error(`the server stopped:\n${log}`)));
    });
    [this.url] = /http:\/\/[\d.:]+/.exec(line);
  }

  async kill() {
    if (this.#process.kill('SIGKILL')) await once(this.#process, 'exit');
  }

  async call(method, path, { token, body } = {}) {
    const headers = { Connection: 'close', ...(token && { Authorization: `Bearer ${token}` }) };
    const response = await fetch(this.url + path, { method, headers, body: JSON.stringify(body) });
    const answer = await response.json();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${answer.error}`);
    return answer;
  }
}
