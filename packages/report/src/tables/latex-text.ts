import { printable } from "../escape.js";

/** Pairs each character with one of the space-separated commands. */
function pairs(characters: string, commands: string): [string, string][] {
  const list = commands.trim().split(/\s+/);
  return [...characters].map((character, i) => [character, list[i]]);
}

// Two plain hyphens would join into a dash.
const UNJOINED_HYPHEN = "\u2010";

const TEXT = new Map([
  ...pairs(UNJOINED_HYPHEN, "-{}"),
  ...pairs("#$%&_{}", String.raw`\# \$ \% \& \_ \{ \}`),
  ...pairs("\\~^", String.raw`\textbackslash{} \textasciitilde{} \textasciicircum{}`),
  ...pairs("<>|", String.raw`\textless{} \textgreater{} \textbar{}`),
  // At the start of a row, these would be read as arguments of the \\ before them.
  ...pairs("[]*", "{[} {]} {*}"),
  ...pairs('"`‘’“”–—', "{''} {`} {`} {'} {``} {''} {--} {---}"),
  ...pairs("†‡…§£€¥", String.raw`\dag{} \ddag{} \dots{} \S{} \pounds{} \texteuro{} \textyen{}`),
  ...pairs("ßøØæÆœŒłŁ\u00A0", String.raw`\ss{} \o{} \O{} \ae{} \AE{} \oe{} \OE{} \l{} \L{} ~`),
]);

const MATH = new Map([
  ...pairs("αβγδεζηθι", String.raw`\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota`),
  ...pairs("κλμνξοπρςσ", String.raw`\kappa \lambda \mu \nu \xi o \pi \rho \varsigma \sigma`),
  ...pairs("τυφχψωϕϵϑµ", String.raw`\tau \upsilon \varphi \chi \psi \omega \phi \epsilon \vartheta \mu`),
  ...pairs("ΓΔΘΛΞΠΣΥΦΨΩ", String.raw`\Gamma \Delta \Theta \Lambda \Xi \Pi \Sigma \Upsilon \Phi \Psi \Omega`),
  ...pairs("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "A B E Z H I K M N O P T X"),
  ...pairs("−×÷·±≤≥≠≈∞", String.raw`- \times \div \cdot \pm \leq \geq \neq \approx \infty`),
  ...pairs("→←√∂∑∈ℓ′°½", String.raw`\to \gets \surd \partial \sum \in \ell ' ^\circ \frac12`),
]);

const COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030C\u030A\u030B\u0327";
const TEXT_ACCENTS = new Map(pairs(COMBINING, "` ' ^ ~ = u . \" v r H c"));
const MATH_ACCENTS = new Map(pairs(COMBINING.slice(0, 9), "grave acute hat tilde bar breve dot ddot check"));

const PIECE = /([⁰¹²³⁴-⁹⁺⁻ⁿ]+)|([₀-₉₊₋ₐₑₒₓₕ-ₜᵢⱼ]+)|.\p{M}*/gu;

// A character that plain LaTeX has no glyph for is named, since it would stop the compiler.
function codePoint(character: string): string {
  return `{[}U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}{]}`;
}

function glyph(piece: string): string {
  const [base, ...marks] = piece;
  const math = MATH.get(base);
  const accents = math ? MATH_ACCENTS : TEXT_ACCENTS;
  const bare = math ?? TEXT.get(base) ?? (base <= "~" ? base : codePoint(base));
  const isAccented = marks.length === 1 && accents.has(marks[0]) && (math !== undefined || /[a-z]/i.test(base));
  const drawn = isAccented ? `\\${accents.get(marks[0])}{${bare}}` : bare;
  return (math ? `$${drawn}$` : drawn) + (isAccented ? "" : marks.map(codePoint).join(""));
}

/** Text as ASCII that compiles with no packages. */
export function escapeLatex(text: string): string {
  const script = (run: string): string => run.normalize("NFKC").replaceAll("−", "-");
  return printable(text)
    .normalize("NFD")
    .replaceAll("=\u0338", "≠")
    .replace(/-(?=-)/g, UNJOINED_HYPHEN)
    .replace(PIECE, (piece: string, raised?: string, lowered?: string) => {
      if (raised) return `$^{${script(raised)}}$`;
      return lowered ? `$_{${script(lowered)}}$` : glyph(piece);
    });
}
