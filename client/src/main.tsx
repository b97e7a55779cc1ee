import "./ui/base.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app/App";
import { language } from "./i18n/strings";

effect(() => {
  document.documentElement.lang = language.value;
});

render(<App />, document.body);
