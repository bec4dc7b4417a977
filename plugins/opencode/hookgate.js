// Written by `hookgate wire`, which replaces or removes this whole file.
// It puts each tool call to the hook below. Anything but a clear pass blocks the call.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** @type {Array<string | {project: string}>} */
const COMMAND = ["gate", "opencode"];
const parents = new Map(); // Of subagents' sessions.
const warnings = new Map(); // By call: what the model is told with its result.

/**
 * @param {object} event
 * @returns {{decision?: string, reason?: string, updated_input?: Record<string, unknown>, output?: string}}
 */
function askHook(event) {
  const [program, ...args] = COMMAND.map((word) =>
    typeof word === "string" ? word : join(fileURLToPath(import.meta.url), "../../..", word.project),
  );
  const hook = spawnSync(program, args, {
    input: JSON.stringify(event),
    encoding: "utf8",
    timeout: 30_000,
    maxBuffer: 256 << 20,
  });
  if (hook.error && "code" in hook.error && hook.error.code === "ENOENT") throw new Error("hookgate: this project has hookgate check each tool call, and it is not on PATH. Install hookgate, then run: hookgate doctor");
  if (hook.error || hook.status !== 0) {
    const cause = hook.error?.message ?? hook.signal ?? `exit code ${hook.status}`;
    throw new Error(hook.stderr?.trim() || `hookgate: ${program} failed (${cause}); run \`hookgate doctor\``);
  }
  return hook.stdout ? JSON.parse(hook.stdout) : {};
}

const isMock = COMMAND.slice(0, 2).some((word) => /(^|\/)mock$/.test(String(word)));

/**
 * @param {string} id
 * @returns {string} That of the conversation which the person sees.
 */
function topSession(id) {
  return parents.has(id) ? topSession(parents.get(id)) : id;
}

/**
 * @param {string} name
 * @param {string} id
 */
function noteTurn(name, id) {
  if (isMock || parents.has(id)) return;
  try {
    askHook({ hook_event_name: name, session_id: id });
  } catch {
    // The turn must go on. Its calls report a broken hook.
  }
}

/** @param {{directory: string}} context */
export const Hookgate = async ({ directory }) => ({
  /** @param {{sessionID: string}} message */
  "chat.message": async ({ sessionID }) => noteTurn("UserPromptSubmit", sessionID),

  /** @param {{event: {type: string, properties: {sessionID: string, info?: {id: string, parentID?: string}}}}} input */
  event: async ({ event: { type, properties } }) => {
    if (type.startsWith("session.") && properties.info?.parentID) parents.set(properties.info.id, properties.info.parentID);
    if (type === "session.idle") noteTurn("Stop", properties.sessionID);
  },

  /**
   * @param {{tool: string, sessionID: string}} call
   * @param {{args: Record<string, unknown>}} output
   */
  "tool.execute.before": async ({ tool, sessionID }, { args }) => {
    const verdict = askHook({ tool_name: tool, tool_input: args, cwd: directory, session_id: topSession(sessionID) });
    if (verdict.decision !== undefined && verdict.decision !== "allow") {
      throw new Error(verdict.reason || "blocked by hookgate");
    }
    if ("context" in verdict) warnings.set(JSON.stringify([sessionID, args]), verdict.context);
    // OpenCode sees only changes that are made in place.
    for (const [name, value] of Object.entries(verdict.updated_input ?? {})) {
      if (value === null) delete args[name];
      else args[name] = value;
    }
  },

  /**
   * @param {{tool: string, sessionID: string, args: object}} call
   * @param {{output: string, metadata?: {exit?: number}}} result
   */
  "tool.execute.after": async ({ tool, sessionID, args }, result) => {
    if (warnings.has(JSON.stringify([sessionID, args]))) result.output += `\n\n${warnings.get(JSON.stringify([sessionID, args]))}`;
    warnings.delete(JSON.stringify([sessionID, args]));
    const call = { tool_name: tool, tool_input: args, cwd: directory, session_id: topSession(sessionID) };
    const outcome = { tool_response: result.output, exit_code: result.metadata?.exit };
    result.output = askHook({ hook_event_name: "PostToolUse", ...call, ...outcome }).output ?? result.output;
  },
});
