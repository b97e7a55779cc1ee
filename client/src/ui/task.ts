import { useRef, useState } from "preact/hooks";

/** Runs one piece of work at a time, and keeps the message of its failure. */
export function useTask() {
  const running = useRef(false);
  const [state, setState] = useState({ busy: false, problem: "" });
  const run = async (work: () => Promise<unknown>) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, problem: "" });
    const problem = await work().then(
      () => "",
      (error: Error) => error.message,
    );
    running.current = false;
    setState({ busy: false, problem });
  };
  const submit = (work: () => Promise<unknown>) => (event: Event) => {
    event.preventDefault();
    run(work);
  };
  return { ...state, run, submit };
}
