/**
 * What a request may ask of a provider. Providers keep adding ways to run tools on their side, to store a conversation
 * and to change the reply's format, so a setting goes on only if it is known to do none of these.
 */

import { looseName } from "../turn/gated-fields.js";
import { cannotGate, refusals } from "./conversation.js";

/** Each stands for its spelling in every protocol and SDK: `top_p` is `topP` too. */
const PLAIN = `
  model models route provider only order sort byok zero_data_retention disallow_prompt_training headquarters has
  provider_timeouts quota_entity_id service_tier speed inference_geo billing_policy server_timeout_minutes
  user user_id session_id safety_identifier user_security_context metadata tags labels trace usage moderation safeguards
  safety_settings threshold safe_prompt store
  n seed random_seed temperature top_p top_k top_a min_p typical_p frequency_penalty presence_penalty
  repetition_penalty repeat_penalty repeat_last_n length_penalty logit_bias logprobs top_logprobs prediction
  max_tokens max_completion_tokens max_output_tokens min_tokens stop stop_sequences stop_token_ids truncation transforms
  verbosity text_verbosity keep_alive num_ctx options priority media_resolution
  reasoning reasoning_effort reasoning_effort_update reasoning_format reasoning_summary reasoning_mode reasoning_context
  reasoning_config include_reasoning force_reasoning send_reasoning effort task_budget
  think thinking thinking_config thinking_budget enable_thinking chat_template_kwargs
  caching cache_control cache_point cache_prompt cache_salt prompt_cache_key prompt_cache_options prompt_cache_retention
  prompt_cache_breakpoint clear_at diagnostics include instructions stream_options
  tool_choice allowed_tools parallel_tool_calls disable_parallel_tool_use max_tool_calls tool_streaming strict
  strict_json_schema structured_output_mode system_message_mode mid_conversation_system_messages
  pass_through_unsupported_files anthropic_beta anthropic_version betas client_metadata`;

/** These only choose a clearer error. */
const HOSTED = "mcp_servers container data_sources plugins web_search_options search_parameters";
const STORED = "previous_response_id conversation prompt background thread resumption cached_content";

const namesIn = (list: string): Set<string> => new Set(list.trim().split(/\s+/).map(looseName));
const [plain, hosted, stored] = [namesIn(PLAIN), namesIn(HOSTED), namesIn(STORED)];

const isSet = (value: unknown): boolean =>
  value != null && value !== false && !(Array.isArray(value) && value.length === 0);

/** OpenRouter's shorthands for its search plugin and for stored settings. */
const MODEL_WITH_TOOLS = /:online\b|@preset\//;

/** `known` names the fields that the caller reads for itself, and those that the deployment lets through. */
export function refuseUnknownSettings(settings: object | null | undefined, known: readonly string[]): void {
  for (const [name, value] of Object.entries(settings ?? {})) {
    if (/^models?$/.test(name) && MODEL_WITH_TOOLS.test(JSON.stringify(value) ?? "")) throw refusals.hosted();
    if (known.includes(name) || !isSet(value)) continue;
    const loose = looseName(name);
    if (plain.has(loose)) continue;
    if (hosted.has(loose)) throw refusals.hosted();
    if (stored.has(loose)) throw refusals.stored();
    throw cannotGate(
      `a request with the setting ${JSON.stringify(name.slice(0, 64))}`,
      "If it runs no tool at the provider, stores nothing and keeps the reply's format, list it under `server.proxy.passFields`.",
    );
  }
}

/** Anthropic's built-in tools that the client runs. Any other type runs at the provider, on arguments we never see. */
export const ANTHROPIC_CLIENT_TOOL =
  /^(?:custom$|(?:bash|text_editor|memory|computer|wait|(?:computer|browser)_toolset)_\d)/;

/** The same for OpenAI. Its shell runs wherever its `environment` says. */
export function isOpenAiClientTool(type: string, environment: unknown): boolean {
  if (type === "shell") return environment == null || Object(environment).type === "local";
  return ["function", "custom", "apply_patch", "local_shell", "computer", "computer_use_preview"].includes(type);
}

/** Anthropic's fallback models each have settings of their own, which may ask for JSON where the request does not. */
export function refuseFallbacks(fallbacks: unknown, wantsJson: boolean, passFields: readonly string[]): void {
  for (const fallback of Array.isArray(fallbacks) ? fallbacks : []) {
    const { output_config, ...settings } = Object(fallback);
    const { format, ...config } = Object(output_config);
    if (format && !wantsJson) throw cannotGate("JSON from a fallback model alone", "Give every model the same format.");
    refuseUnknownSettings({ ...settings, ...config }, passFields);
  }
}
