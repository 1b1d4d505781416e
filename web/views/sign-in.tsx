import { api } from "../lib/api.js";
import { useAction } from "../lib/hooks.js";
import { linkTo } from "../lib/route.js";
import { keyInLink, signIn, wasRefused } from "../lib/session.js";
import { Field } from "../ui/controls.js";
import { PageHead, Problem } from "../ui/layout.js";

const KEY_ENDED = "Your key no longer works. A printed link lasts only until the server stops.";

export function SignIn() {
  const { run, error } = useAction<void>();
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget as HTMLFormElement).get("key")).trim();
    const key = keyInLink(typed) ?? typed.replace(/^Bearer\s+/i, "");
    run(async (signal) => {
      if (!/^[ -~]+$/.test(key)) throw new Error("That is not a key: it has characters that no key has.");
      await api("me", { key, signal });
      signIn(key);
    });
  };
  return (
    <form class="card sign-in" onSubmit={submit}>
      <PageHead
        title="Sign in"
        about={
          <>
            Paste the link that <code>factlatch serve</code> printed, a key or an access token.
          </>
        }
      />
      <Field label="Key">
        <input name="key" type="password" autocomplete="off" required />
      </Field>
      <Problem error={error ?? (wasRefused() ? KEY_ENDED : undefined)} />
      <button type="submit" class="primary">
        Sign in
      </button>
      <p class="muted">
        The <a href={linkTo("playground")}>playground</a> needs no key.
      </p>
    </form>
  );
}
