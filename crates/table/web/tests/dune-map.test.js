// The drawing of Dune's map against the referee's own list of locations and borders.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { LOCATIONS, RIM, TERRITORIES, labelBox, pointAt, sectorAngles } from '../../page/dune/geometry.js';

const TOUCHING = 1e-6;
const VISIBLE_BORDER = 1.5;
const TOKEN_RADIUS = 3;
const STRONGHOLD_RADIUS = 7;

const pairOf = (one, other) => [one, other].sort().join(' ');

function readMap() {
  const map = { territories: new Map(), locations: [], borders: [] };
  let territory;
  for (const line of readFileSync(new URL('../../../dune/map.txt', import.meta.url), 'utf8').split('\n')) {
    // The mobile stronghold comes last, and is not part of the drawing.
    if (line.endsWith('| mobile')) break;
    if (line.startsWith(' ')) {
      const [sector, ...neighbours] = line.trim().split(' ');
      map.locations.push(`${territory}:${sector}`);
      map.borders.push(...neighbours.map((neighbour) => pairOf(`${territory}:${sector}`, neighbour)));
    } else if (/^\w/.test(line)) {
      const [id, ground, name] = line.split('|').map((field) => field.trim());
      territory = id;
      map.territories.set(id, { ground, name });
    }
  }
  return map;
}

const MAP = readMap();

const edgesOf = (polygon) => polygon.map((point, index) => [point, polygon[(index + 1) % polygon.length]]);
const polygonOf = (path) => path.slice(1, -1).split('L').map((point) => point.split(' ').map(Number));
const distance = ([ax, ay], [bx, by]) => Math.hypot(bx - ax, by - ay);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const areaOf = (polygon) => Math.abs(sum(edgesOf(polygon).map(([[ax, ay], [bx, by]]) => ax * by - bx * ay))) / 2;

function contains(polygon, [x, y]) {
  const crossed = ([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((bx - ax) * (y - ay)) / (by - ay);
  return edgesOf(polygon).filter(crossed).length % 2 === 1;
}

/** How far a point is along an edge from its start, and how far to one side of it. */
function against([from, to], [x, y]) {
  const length = distance(from, to);
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  return { along: (x - from[0]) * dx + (y - from[1]) * dy, aside: (x - from[0]) * dy - (y - from[1]) * dx };
}

function clearance(polygon, point) {
  const distances = edgesOf(polygon).map((edge) => {
    const { along, aside } = against(edge, point);
    return Math.hypot(aside, Math.max(0, -along, along - distance(...edge)));
  });
  return Math.min(...distances);
}

function overlap(edge, other) {
  const ends = other.map((point) => against(edge, point));
  if (ends.some(({ aside }) => Math.abs(aside) > TOUCHING)) return 0;
  const alongs = ends.map(({ along }) => along);
  return Math.max(0, Math.min(distance(...edge), Math.max(...alongs)) - Math.max(0, Math.min(...alongs)));
}

const PIECES = [...LOCATIONS].map(([id, { points }]) => ({
  id,
  points,
  bounds: [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    return { low: Math.min(...values) - TOUCHING, high: Math.max(...values) + TOUCHING };
  }),
}));

test('every location and territory is drawn under its own name, and nothing else is', () => {
  assert.deepEqual([...LOCATIONS.keys()].sort(), MAP.locations.toSorted());
  assert.deepEqual(
    new Map([...TERRITORIES].map(([id, { label }]) => [id, label.lines.join(' ')])),
    new Map([...MAP.territories].map(([id, { name }]) => [id, name])),
  );
});

test('sectors run counterclockwise, with the second at the bottom', () => {
  const middleOf = (sector) => pointAt(sum(sectorAngles(sector)) / 2, RIM);
  assert.ok(distance(middleOf(2), [0, RIM]) < TOUCHING);
  assert.ok(distance(middleOf(11), [0, -RIM]) < TOUCHING);
  assert.ok(middleOf(1)[0] < 0);
});

test('every piece lies inside its sector', () => {
  for (const [id, { sector, points }] of LOCATIONS) {
    if (sector === 0) continue;
    const [first, last] = sectorAngles(sector).map((angle) => [[0, 0], pointAt(angle, RIM)]);
    for (const point of points) {
      assert.ok(against(first, point).aside > -TOUCHING && against(last, point).aside < TOUCHING, id);
      assert.ok(Math.hypot(...point) < RIM + TOUCHING, id);
    }
  }
});

test('the pieces tile the disc', () => {
  // The rim's chords cut off a little of it.
  assert.ok(Math.abs(sum(PIECES.map(({ points }) => areaOf(points))) - Math.PI * RIM ** 2) < 4);
  for (let x = 0.123 - RIM; x < RIM; x += 1.5) {
    for (let y = 0.456 - RIM; y < RIM; y += 1.5) {
      if (Math.hypot(x, y) > RIM - 0.1) continue;
      const over = PIECES.filter(
        ({ points, bounds: [across, down] }) =>
          across.low < x && x < across.high && down.low < y && y < down.high && contains(points, [x, y]),
      );
      assert.equal(over.length, 1, `${x}, ${y} is in [${over.map(({ id }) => id)}]`);
    }
  }
});

test("a territory's outline holds just its pieces", () => {
  for (const [id, { path }] of TERRITORIES) {
    const pieces = [...LOCATIONS.values()].filter(({ territory }) => territory === id);
    assert.ok(Math.abs(areaOf(polygonOf(path)) - sum(pieces.map(({ points }) => areaOf(points)))) < 0.5, id);
  }
});

test('two pieces share a border, long enough to see, exactly when their locations do', () => {
  const drawn = [];
  PIECES.forEach((one, index) => {
    for (const other of PIECES.slice(index + 1)) {
      if (one.bounds.some(({ low, high }, axis) => high < other.bounds[axis].low || other.bounds[axis].high < low)) {
        continue;
      }
      const edges = edgesOf(other.points);
      const length = sum(edgesOf(one.points).flatMap((edge) => edges.map((facing) => overlap(edge, facing))));
      if (length < 0.001) continue;
      assert.ok(length >= VISIBLE_BORDER, `${pairOf(one.id, other.id)} share only ${length}`);
      drawn.push(pairOf(one.id, other.id));
    }
  });
  assert.deepEqual(drawn.sort(), MAP.borders.toSorted());
});

test('every piece has room for tokens, clear of its borders and of the name', () => {
  for (const [id, { territory, points, spot, room }] of LOCATIONS) {
    const name = labelBox(TERRITORIES.get(territory).label);
    assert.ok(contains(points, spot) && !contains(name, spot), id);
    assert.ok(Math.min(clearance(points, spot), clearance(name, spot)) > room - TOUCHING, id);
    const needed = MAP.territories.get(territory).ground === 'stronghold' ? STRONGHOLD_RADIUS : TOKEN_RADIUS;
    assert.ok(room >= needed, `${id} has only ${room}`);
  }
});

test('every name is upright and inside its territory, so no two overlap', () => {
  for (const [id, { path, label }] of TERRITORIES) {
    const [outline, name] = [polygonOf(path), labelBox(label)];
    assert.ok(Math.abs(label.angle) <= 90 && label.size >= 2.6 && label.lines.length <= 3, id);
    assert.ok(name.every((corner) => contains(outline, corner)), id);
    assert.ok(!outline.some((point) => contains(name, point)), id);
  }
});
