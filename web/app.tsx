import type { ComponentType } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { api, type Me } from "./lib/api.js";
import { messageOf, useLoad, useWindowValue } from "./lib/hooks.js";
import { currentRoute, linkTo, type Route } from "./lib/route.js";
import { currentKey, signOut } from "./lib/session.js";
import { Playground } from "./playground/playground.js";
import { Glossary } from "./review/glossary.js";
import { Queue } from "./review/queue.js";
import { Readiness } from "./review/readiness.js";
import { Empty, Loaded, PageHead, Problem } from "./ui/layout.js";
import { ThemeButton } from "./ui/theme.js";
import { AnswerPage } from "./views/answer.js";
import { Ask } from "./views/ask.js";
import { Audit } from "./views/audit.js";
import { History, ReviewLog } from "./views/history.js";
import { SignIn } from "./views/sign-in.js";
import { Trends } from "./views/trends.js";

interface View {
  readonly name: string;
  /** The view in the menu that leads to it, if it is not there itself. */
  readonly under?: string;
  readonly Page: ComponentType<{ me: Me; route: Route }>;
  /** Why this principal cannot use it, if not. The server decides; this only spares a refusal. */
  closed?(me: Me): string | false;
}

const needs = (me: Me, permission: Me["may"][number]): string | false =>
  !me.may.includes(permission) && "Your key does not have the role that this view needs.";

const closedToReview = (me: Me): string | false =>
  needs(me, "review") || (!me.reviewLog && "The review log is off in this deployment.");

const VIEWS: Readonly<Record<string, View>> = {
  history: { name: "History", Page: History, closed: (me) => needs(me, "readOwn") },
  ask: {
    name: "Ask",
    Page: Ask,
    closed: (me) => (me.model ? needs(me, "answer") : "No model is configured. Set one in factlatch.yaml."),
  },
  playground: { name: "Playground", Page: Playground },
  review: { name: "Review", Page: Queue, closed: closedToReview },
  readiness: { name: "Readiness", under: "review", Page: Readiness, closed: closedToReview },
  glossary: { name: "Glossary", under: "review", Page: Glossary, closed: closedToReview },
  log: { name: "Review log", under: "review", Page: ReviewLog, closed: closedToReview },
  trends: { name: "Trends", Page: Trends, closed: (me) => needs(me, "readAll") },
  audit: { name: "Audit", Page: Audit, closed: (me) => needs(me, "readAll") },
};

function Unavailable({ title, reason }: { title: string; reason: string }) {
  return (
    <>
      <PageHead title={title} />
      <div class="card">
        <Empty icon="lock" title="Not available">
          {reason}
        </Empty>
      </div>
    </>
  );
}

function Content({ me, route }: { me: Me | null; route: Route }) {
  const [error] = useErrorBoundary();
  if (error) return <Problem error={`This view could not be drawn: ${messageOf(error)}`} />;
  if (!me) return route.view === "playground" ? <Playground /> : <SignIn />;
  if (route.view === "answers" && route.id) return <AnswerPage me={me} id={route.id} />;
  const view = Object.hasOwn(VIEWS, route.view) ? VIEWS[route.view] : undefined;
  if (!view) return <Unavailable title="No such page" reason="Choose a view from the menu." />;
  const reason = view.closed?.(me);
  return reason ? <Unavailable title={view.name} reason={reason} /> : <view.Page me={me} route={route} />;
}

function Masthead({ me, current }: { me: Me | null | undefined; current: string }) {
  const open = Object.entries(VIEWS).filter(([, { under, closed }]) => !under && (!closed || (me && !closed(me))));
  return (
    <header class="masthead">
      <a class="brand" href={linkTo("")}>
        <img src="assets/icon.svg" alt="" width="24" height="24" />
        factlatch
      </a>
      <nav aria-label="Views">
        {open.map(([path, { name }]) => (
          <a key={path} href={linkTo(path)} aria-current={path === current ? "page" : undefined}>
            {name}
          </a>
        ))}
      </nav>
      <div class="account">
        {me && (
          <>
            <span title={me.principal.roles?.join(", ")}>{me.principal.id}</span>
            <button type="button" class="quiet" onClick={signOut}>
              Sign out
            </button>
          </>
        )}
        {me === null && current === "playground" && (
          <a class="button quiet" href={linkTo("")}>
            Sign in
          </a>
        )}
        <ThemeButton />
      </div>
    </header>
  );
}

export function App() {
  const key = useWindowValue("keychange", currentKey);
  const found = useWindowValue("hashchange", currentRoute);
  const route = { ...found, view: found.view || "history" };
  const loading = useLoad(async (signal) => (key === null ? null : api<Me>("me", { signal })), [key]);
  // Nothing that a key opened stays on the screen for a frame after it has gone.
  const session = key === null ? { value: null, busy: false } : loading;
  const place = `${route.view}/${route.id}`;

  // As a page load would: start at the top, and tell a screen reader that the content is new.
  const main = useRef<HTMLElement>(null);
  const lastPlace = useRef(place);
  useLayoutEffect(() => {
    if (lastPlace.current === place) return;
    lastPlace.current = place;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [place]);

  return (
    <>
      <Masthead
        me={session.value}
        current={route.view === "answers" ? "history" : (VIEWS[route.view]?.under ?? route.view)}
      />
      <main ref={main} tabIndex={-1}>
        <Loaded task={session}>{(me) => <Content key={`${me?.principal.id} ${place}`} me={me} route={route} />}</Loaded>
      </main>
    </>
  );
}
