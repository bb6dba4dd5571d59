// Where things lie on the felt, in ems from its centre. Each place has a wide and a tall position, and CSS picks one.

const SHAPES = {
  wide: { seats: [30, 16.6], bets: [21, 10], squareness: 2.7, boardClearance: 0, button: [6.2, 1.5] },
  tall: { seats: [11.4, 19.4], bets: [5.2, 12.8], squareness: 4.5, boardClearance: 6.6, button: [3.4, -0.9] },
};
const SAMPLES = 720;

/** A point on a rounded oval of radius 1, clockwise from the bottom. */
function onOval(turns, squareness) {
  const bend = (value) => Math.sign(value) * Math.abs(value) ** (2 / squareness);
  return [bend(-Math.sin(2 * Math.PI * turns)), bend(Math.cos(2 * Math.PI * turns))];
}

/** `count` points on that oval, which lie equally far apart once it is stretched to the seats' ring. */
function evenlySpaced(count, { seats: [width, height], squareness }) {
  const points = Array.from({ length: SAMPLES + 1 }, (_, index) => onOval(index / SAMPLES, squareness));
  let travelled = 0;
  const distances = points.map(([x, y], index) => {
    const [lastX, lastY] = points[index - 1] ?? [x, y];
    return (travelled += Math.hypot((x - lastX) * width, (y - lastY) * height));
  });
  const reaching = (goal) => points[distances.findIndex((distance) => distance >= goal - 1e-3)];
  return Array.from({ length: count }, (_, index) => reaching((travelled * index) / count));
}

function placesIn(shape, count) {
  return evenlySpaced(count, shape).map(([x, y]) => {
    const seat = [x * shape.seats[0], y * shape.seats[1]];
    const betDepth = Math.max(Math.abs(y * shape.bets[1]), shape.boardClearance);
    const inwards = x > 0.1 ? -1 : 1;
    const reach = seatScale(count);
    return {
      seat,
      bet: [x * shape.bets[0], y > 0.01 ? betDepth : -betDepth],
      button: [seat[0] + inwards * shape.button[0] * reach, seat[1] + shape.button[1] * reach],
    };
  });
}

export const seatScale = (count) => Math.min(1, (10 / count) ** 0.55);

/** For each seat, clockwise from the bottom: the CSS variables that place its `seat`, `bet` and `button`. */
export function placesFor(count) {
  const tall = placesIn(SHAPES.tall, count);
  return placesIn(SHAPES.wide, count).map((wide, index) => {
    const variables = (thing) => {
      const [[wideX, wideY], [tallX, tallY]] = [wide[thing], tall[index][thing]].map((at) =>
        at.map((n) => n.toFixed(2)),
      );
      return { "--wide-x": wideX, "--wide-y": wideY, "--tall-x": tallX, "--tall-y": tallY };
    };
    return { seat: variables("seat"), bet: variables("bet"), button: variables("button") };
  });
}
