import type { Scalar } from "../protocol";
import { kept } from "./storage";

export interface Preset {
  scenario: string;
  name: string;
  settings: Record<string, Scalar>;
}

export const presets = kept<Preset[]>("presets", []);

export function forgetPreset(scenario: string, name: string): void {
  presets.value = presets.value.filter((preset) => preset.scenario !== scenario || preset.name !== name);
}

export function savePreset(scenario: string, name: string, settings: Preset["settings"]): void {
  forgetPreset(scenario, name);
  presets.value = [...presets.value, { scenario, name, settings }];
}
