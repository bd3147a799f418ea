import { render, type JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { nameOf } from "./draft.js";
import { withDropped } from "./dropped-files.js";
import { problemOf, type Problem } from "./problem.js";
import { FitScreen } from "./screens/fit.js";
import { FitsScreen } from "./screens/fits.js";
import { NewFit } from "./screens/new-fit.js";
import { Refusal } from "./screens/pieces.js";
import { Welcome } from "./screens/welcome.js";
import { entries, refresh, runs } from "./state/fits.js";
import { draft, link, route } from "./state/navigation.js";
import "./styles/base.css";
import "./styles/forms.css";
import "./styles/results.css";

function take(files: readonly File[]): void {
  draft.value = withDropped(files, draft.value, !route.value[0]);
  location.hash = link();
}

function Screen(): JSX.Element {
  const [screen, id, tab] = route.value;
  const entry = entries.value.find((each) => each.id === id);
  if (screen === "fit" && entry) return <FitScreen key={id} entry={entry} tab={tab} />;
  if (screen) return <FitsScreen />;
  return draft.value ? <NewFit draft={draft.value} /> : <Welcome onFiles={take} />;
}

function App({ problem }: { problem?: Problem }): JSX.Element {
  const [screen, id] = route.value;
  const main = useRef<HTMLElement>(null);
  // Whatever had the focus has gone with the last screen.
  useEffect(() => {
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [screen || "", id, draft.value && nameOf(draft.value.file)]);
  const stored = entries.value.length;
  const running = runs.value.size;
  return (
    <>
      <header class="bar">
        <span class="brand">
          <img src="icon.svg" alt="" width="22" height="22" />
          eigenprice <span>workbench</span>
        </span>
        <nav aria-label="Main">
          <a href={link()} aria-current={screen ? undefined : "page"}>
            New fit
          </a>
          <a href={link("fits")} aria-current={screen ? "page" : undefined}>
            Fits {stored > 0 && <span class={running > 0 ? "count working" : "count"}>{stored}</span>}
          </a>
        </nav>
      </header>
      <main ref={main} tabIndex={-1}>
        <Refusal problem={problem} />
        <Screen />
      </main>
      <footer class="colophon">
        Your files never leave this browser. <a href="NOTICE.md">The bundled data's terms</a> ·{" "}
        <a href="THIRD-PARTY.txt">Libraries' licences</a>
      </footer>
    </>
  );
}

addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const files = Array.from(event.dataTransfer?.files ?? []);
  if (files.length === 0 || event.defaultPrevented) return;
  event.preventDefault();
  take(files);
});
// A tab that the browser had put to sleep has missed the others' news.
addEventListener("focus", () => void refresh());

const problem = await refresh().then(
  () => undefined,
  (error: unknown): Problem => ({
    ...problemOf(error),
    message: "This browser does not let the workbench store anything, so it cannot keep a fit.",
    remedy: "Allow this site to store data, and reload the page.",
  }),
);
const root = document.getElementById("app") as HTMLElement;
root.replaceChildren();
render(<App problem={problem} />, root);
