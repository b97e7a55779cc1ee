import { render } from "preact";
import "./ui/base.css";
import { Toast } from "./ui/toast";

render(<Toast />, document.body);
