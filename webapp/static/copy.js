// Navigation and search inside the one-file copy. Each page's id is its address on the live site.
"use strict";

{
  const byId = (id) => document.getElementById(id);
  const words = (text) =>
    text.toLowerCase().normalize("NFD").replace(/['’\u0300-\u036f]/g, "").match(/[a-z0-9]+/g) ?? [];
  const key = (text) => ` ${words(text).join(" ")} `;
  const SMALL = new Set(
    "a an and are at be can do does for how i if in is it my of on or the to what when with".split(" "),
  );
  const NUMBER = /^(?:(c|t)(?:r|ore|ournament)\s*)?(?:rule\s*)?(\d{1,3}(?:\.[\da-z]+)*)\.?$/;
  const WEIGHTS = { Term: 4, Card: 3, Ruling: 2, Rule: 1, FAQ: 0 };

  const spoken = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.matches(".badge, .number, h1, [data-find] > b")) return " ";
    return node.matches(".sym") ? ` ${node.getAttribute("aria-label")} ` : [...node.childNodes].map(spoken).join("");
  };

  let index;
  const entries = () =>
    (index ??= [...document.querySelectorAll("[data-find]")].map((node) => {
      const page = node.closest(".page");
      const { kind, title: heading } = page.dataset;
      const text = spoken(node).replace(/\s+/g, " ").trim();
      const title = node.dataset.find;
      const context = kind === "Rule" ? heading.replace(/^\S+ \S+ /, "") : "";
      const url = node.getAttribute("href") ?? `#${node.id || page.id}`;
      return { kind, title, text, context, url, name: key(title), all: key(`${title} ${text} ${context}`) };
    }));

  const numbered = (typed) => {
    const [, letter, number] = NUMBER.exec(typed.toLowerCase()) ?? [];
    if (!number) return undefined;
    const prefix = (letter ?? "").toUpperCase();
    const rules = entries().filter(
      ({ kind, title }) => kind === "Rule" && title.startsWith(prefix) && title.slice(3).startsWith(number),
    );
    return {
      rules: rules.sort((a, b) => a.title.length - b.title.length),
      exact: rules.filter(({ title }) => title.slice(3) === number),
    };
  };

  const stems = (typed) => {
    const telling = words(typed).filter((word) => !SMALL.has(word));
    return (telling.length ? telling : words(typed)).map((word) => word.replace(/(\w{4})(ing|ed|es|e|s)$/, "$1"));
  };

  // Rare words count most, and more in a name. What has every word comes before what has some.
  const search = (typed) => {
    const scores = new Map();
    const wanted = stems(typed).map((stem) => ` ${stem}`);
    for (const word of wanted) {
      const having = entries().filter(({ all }) => all.includes(word));
      const rarity = Math.log(entries().length / having.length);
      for (const entry of having) {
        const gain = 20 + rarity * (entry.name.includes(word) ? 2 : 1);
        scores.set(entry, (scores.get(entry) ?? 0) + gain);
      }
    }
    const whole = key(typed);
    const score = (entry) =>
      scores.get(entry) + 100 * (entry.name === whole) + 3 * entry.all.includes(whole) +
      WEIGHTS[entry.kind] - Math.log(entry.all.length);
    const ranked = [...scores.keys()].map((entry) => [score(entry), entry]).sort((a, b) => b[0] - a[0]);
    return ranked.map(([, entry]) => entry);
  };

  const snippet = ({ text }, typed) => {
    const pattern = new RegExp(`\\b((?:${stems(typed).join("|") || "$^"})\\w*)`, "i");
    const start = Math.max(text.lastIndexOf(" ", text.search(pattern) - 60) + 1, 0);
    const part = `${start ? "…" : ""}${text.slice(start, start + 220)}${text.length > start + 220 ? "…" : ""}`;
    return part.split(pattern).map((piece, at) => (at % 2 ? element("mark", {}, piece) : piece));
  };

  const list = (typed) => {
    const found = (numbered(typed)?.rules ?? search(typed)).slice(0, 40);
    const row = (entry) =>
      element("li", {}, element("a", { href: entry.url },
        element("small", {}, entry.context || entry.kind),
        element("b", {}, entry.title),
        element("span", {}, ...snippet(entry, typed))));
    byId("results").replaceChildren(
      element("h1", { className: "question" }, found.length ? `Results for “${typed}”` : `Nothing was found for “${typed}”`),
      element("ol", { className: "rows results" }, ...found.map(row)),
    );
    box.elements.q.value = typed;
    return byId("results");
  };

  const lookUp = (typed) => {
    const exact = numbered(typed)?.exact ?? entries().filter(({ name }) => name === key(typed));
    return exact.length === 1 ? byId(exact[0].url.slice(1)) : list(typed);
  };

  // With no connection this file answers for any address of the site, live or static.
  const addressed = () => {
    const path = location.pathname.slice(1);
    const asked = new URLSearchParams(location.search);
    const file = path.split("/").pop();
    // An address that names an edition or a day must never show another's text.
    if (asked.get("edition") || asked.get("on")) return null;
    if (asked.get("q")) return lookUp(asked.get("q"));
    if (!file || file === "judgecall.html" || !location.protocol.startsWith("http")) return byId("index");
    if (file.endsWith(".html")) return document.querySelector(`[data-file="${CSS.escape(file)}"]`);
    return /^rules\/[^/]+$/.test(path) ? lookUp(decodeURIComponent(file)) : byId(path);
  };

  const route = () => {
    const hash = location.hash.slice(1);
    const typed = new URLSearchParams(hash).get("q");
    const wanted = typed ? lookUp(typed) : hash ? byId(hash) : addressed();
    const target = wanted?.closest(".page") ? wanted : byId("absent");
    const page = target.closest(".page");
    for (const each of document.querySelectorAll(".shown, .sought")) each.classList.remove("shown", "sought");
    page.classList.add("shown");
    target.classList.add("sought");
    document.title = `${page.dataset.title ?? "Offline copy"} · judgecall`;
    if (target === page) scrollTo(0, 0);
    else target.scrollIntoView();
  };

  box.suggest = async (typed) => {
    const wanted = words(typed).map((word) => ` ${word}`);
    const isNamed = ({ kind, name }) => !["Rule", "FAQ"].includes(kind) && wanted.every((word) => name.includes(word));
    const named = () => entries().filter(isNamed).sort((a, b) => a.name.length - b.name.length);
    const found = numbered(typed)?.rules ?? (wanted.length ? named() : []);
    return found.slice(0, 8).map(({ title, text, url }) => ({ title, url, detail: text.slice(0, 80) }));
  };

  box.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = box.elements.q.value.trim();
    box.elements.q.blur();
    if (typed) location.hash = new URLSearchParams({ q: typed });
  });

  const days = Math.floor((Date.now() - new Date(`${byId("age").children[0].textContent}T00:00`)) / 864e5);
  byId("age").lastChild.data = days < 1 ? " (today)." : ` (${days} day${days > 1 ? "s" : ""} ago).`;
  if (location.protocol.startsWith("http")) {
    const standsIn = !location.pathname.endsWith("/judgecall.html");
    byId("save").href = "judgecall.html";
    byId("save").hidden = standsIn;
    if (standsIn) byId("age").append(" ", element("a", { href: location.href.split("#")[0] }, "Try the live site"));
  } else {
    byId("save").hidden = true;
  }

  addEventListener("hashchange", route);
  route();
}
