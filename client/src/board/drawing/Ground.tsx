import { useMemo } from "preact/hooks";
import type { Terrain, View } from "../../protocol";
import { outline, placed, zoneShape } from "../geometry";
import { sideClass } from "../sides";
import { isUrban, type Layer, levelOf, sceneryOf, tableTop } from "./scenery";

const paint = (layers: Layer[]) =>
  layers.map(({ d, fill = "none", stroke, width = 20, dash }, index) => (
    <path key={index} d={d} fill={fill} stroke={stroke} stroke-width={width} stroke-dasharray={dash} />
  ));

export function Scenery({ terrain, urban }: { terrain: Terrain; urban: boolean }) {
  const { kind, width, depth, oval, conditions } = terrain;
  const picture = useMemo(
    () => paint(sceneryOf(terrain, urban)),
    [kind, width, depth, oval, conditions, urban],
  );
  return (
    <g data-terrain={terrain.id} transform={placed(terrain.pose)}>
      {picture}
    </g>
  );
}

/** The table with its terrain and zones. */
export function Ground({ view: { width, depth, terrain, zones } }: { view: View }) {
  const features = Object.values(terrain).sort((a, b) => levelOf(a) - levelOf(b));
  const urban = isUrban(features);
  const top = useMemo(() => paint(tableTop(width, depth, urban)), [width, depth, urban]);
  return (
    <>
      <g transform={placed([width / 2, depth / 2])}>{top}</g>
      {features.map((feature) => (
        <Scenery key={feature.id} terrain={feature} urban={urban} />
      ))}
      {Object.values(zones).map((zone) => (
        <path key={zone.id} class={`zone ${sideClass(zone.side)}`} d={outline(zoneShape(zone))} />
      ))}
    </>
  );
}
