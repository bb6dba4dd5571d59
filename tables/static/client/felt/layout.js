// Where things lie on the felt, in ems from its centre. Each place has a wide and a tall position, and CSS picks one.

// seats: half the width and height of the seats' ring.   betInset: how far inside it the bets lie.
// board: the heights between which a bet would cover the board.   button: where it lies from its seat.
const SHAPES = {
  wide: { seats: [30, 16.6], squareness: 2.7, betInset: [9, 6.6], board: [0, 0], button: [6.2, 1.5] },
  tall: { seats: [11.4, 19], squareness: 4.5, betInset: [6.4, 6.2], board: [-5, 6.4], button: [3.5, -0.9] },
};
const SAMPLES = 1440;

/** A point on a rounded oval of radius 1, clockwise from the bottom. */
function onOval(turns, squareness) {
  const [x, y] = [-Math.sin(2 * Math.PI * turns), Math.cos(2 * Math.PI * turns)];
  const radius = (Math.abs(x) ** squareness + Math.abs(y) ** squareness) ** (1 / squareness);
  return [x / radius, y / radius];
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
  const scale = seatScale(count);
  const [width, height] = shape.seats;
  const [betInset, board, button] = [shape.betInset, shape.board, shape.button].map((pair) =>
    pair.map((ems) => ems * scale),
  );
  return evenlySpaced(count, shape).map(([x, y]) => {
    const betHeight = y * (height - betInset[1]);
    const inwards = x > 0.1 ? -1 : 1;

    return {
      seat: [x * width, y * height],
      bet: [x * (width - betInset[0]), y > 0.02 ? Math.max(betHeight, board[1]) : Math.min(betHeight, board[0])],
      button: [x * width + inwards * button[0], y * height + button[1]],
    };
  });
}

/** Past ten seats, everything shrinks to fit. */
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
