/** A model that makes these `[tool, arguments]` calls and then gives each draft in turn. `asked` is what drew each draft. */
export function scripted(calls, drafts) {
  const asked = [];
  let step = 0;
  function next({ prompt, tools, responseFormat }) {
    const [toolName, args] = calls[step++] ?? [];
    if (toolName) return { type: "tool-call", toolCallId: `call_${step}`, toolName, input: JSON.stringify(args) };
    const draft = drafts[asked.push({ prompt: [...prompt], tools, responseFormat }) - 1] ?? "";
    return { type: "text", text: typeof draft === "string" ? draft : JSON.stringify(draft) };
  }
  return {
    modelId: "scripted",
    asked,
    doGenerate: async (options) => ({ finishReason: { unified: "stop" }, content: [next(options)] }),
  };
}
