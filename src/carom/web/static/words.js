// Everything that the page says, in English and in Korean.

const moves = (n) => (n === 1 ? "1 move" : `${n} moves`);

const WORDS = {
  play: ["Play", "플레이"],
  edit: ["Edit", "편집"],
  open: ["Open", "열기"],
  share: ["Share", "공유"],
  "other language": ["한국어", "English"],
  theme: ["Light or dark", "밝게 또는 어둡게"],
  puzzle: ["Puzzle", "퍼즐"],
  board: ["Board", "보드"],
  moves: ["Moves", "이동"],
  optimum: ["Optimum", "최소"],
  traps: ["Traps", "함정"],
  "traps unknown": ["Too many positions to count here", "상태가 너무 많아 세지 못했습니다"],
  "no route": ["No route", "경로 없음"],
  slide: ["Sliding", "미끄러지기"],
  pivot: ["Two-cell robot", "두 칸 로봇"],
  game: ["Board game", "보드게임"],
  must_turn: ["Must turn", "반드시 꺾기"],
  no_rebounds: ["No rebounds", "되돌아가기 금지"],
  stop: ["Stop", "중지"],
  searching: [
    (seen, bound) =>
      `Searching: at least ${moves(bound)}, ${seen.toLocaleString()} positions so far`,
    (seen, bound) => `탐색 중: 최소 ${bound}번 이상, 지금까지 상태 ${seen.toLocaleString()}개`,
  ],
  counting: ["Working it out…", "계산 중…"],
  "too large": [
    "This is too large for the app. Use the carom command for it.",
    "앱에서 열기에는 너무 큽니다. carom 명령을 사용하세요.",
  ],
  "no server": [
    "The server does not answer. Is carom play still running?",
    "서버가 응답하지 않습니다. carom play가 실행 중인가요?",
  ],

  up: ["up", "위"],
  down: ["down", "아래"],
  left: ["left", "왼쪽"],
  right: ["right", "오른쪽"],
  cw: [(about) => `clockwise about ${about}`, (about) => `${about} 축으로 시계 방향`],
  ccw: [(about) => `anticlockwise about ${about}`, (about) => `${about} 축으로 반시계 방향`],
  end: [(n) => `end ${n}`, (n) => `${n}번 칸`],
  cell: [(row, col) => `row ${row}, column ${col}`, (row, col) => `${row}행 ${col}열`],
  moved: [
    (n, move, to) => `Move ${n}: ${move}, to ${to}`,
    (n, move, to) => `${n}번째 이동: ${move}, ${to} 도착`,
  ],
  "back at": [(n) => `Now after ${moves(n)}`, (n) => `${n}번 이동한 상태`],
  blocked: ["That move is not possible.", "그렇게는 움직일 수 없습니다."],
  "won best": [
    (n) => `Solved in ${moves(n)}. Nobody can do better!`,
    (n) => `${n}번 만에 성공! 이보다 짧은 길은 없습니다.`,
  ],
  won: [
    (n, spare) => `Solved in ${moves(n)}, ${spare} more than the optimum.`,
    (n, spare) => `${n}번 만에 성공! 최소보다 ${spare}번 많습니다.`,
  ],
  "won unknown": [(n) => `Solved in ${moves(n)}.`, (n) => `${n}번 만에 성공!`],
  hinted: [
    (move, n) => `Hint: ${move}. From here it takes ${moves(n)}.`,
    (move, n) => `힌트: ${move}. 여기서 ${n}번이면 됩니다.`,
  ],
  stuck: [
    "You are stuck: no route leads from here to the goal. Undo, or restart.",
    "갇혔습니다. 여기서는 목표에 갈 수 없습니다. 되돌리거나 다시 시작하세요.",
  ],
  "no route here": ["This puzzle has no route at all.", "이 퍼즐은 풀 수 없습니다."],
  undo: ["Undo", "되돌리기"],
  redo: ["Redo", "다시 실행"],
  restart: ["Restart", "처음부터"],
  hint: ["Hint", "힌트"],
  solution: ["Step through the solution", "풀이 따라가기"],
  back: ["◂ Back", "◂ 이전"],
  next: ["Next ▸", "다음 ▸"],
  show: ["Show on the board", "보드에 표시"],
  route: ["Route", "경로"],
  distances: ["Distances", "거리"],
  search: ["Search", "탐색 과정"],
  "move keys": ["Arrow keys move.", "방향키로 움직입니다."],
  "robot keys": ["1 to 8 choose a robot.", "1~8로 로봇을 고릅니다."],
  "turn keys": [
    "Q and E turn about end 1, Z and C about end 2.",
    "Q, E는 1번 칸, Z, C는 2번 칸을 축으로 회전합니다.",
  ],
  "other keys": [
    "U undoes, R restarts, H hints, N and B step.",
    "U 되돌리기, R 처음부터, H 힌트, N과 B 풀이 따라가기.",
  ],

  tool: ["Tool", "도구"],
  move: ["Move", "옮기기"],
  blocks: ["Block", "장애물"],
  wall: ["Wall", "벽"],
  floor: ["Floor", "바닥"],
  holes: ["Hole", "구멍"],
  barrier: ["Barrier", "대각선 벽"],
  robot: ["Robot", "로봇"],
  goal: ["Goal", "목표"],
  erase: ["Erase", "지우기"],
  "move help": [
    "Drag a robot or a goal, or tap it and then its new cell.",
    "로봇이나 목표를 끌거나, 누른 뒤 새 칸을 누르세요.",
  ],
  "ground help": [
    "Click or drag to add it, and again to take it away.",
    "누르거나 끌어서 놓고, 다시 누르면 없어집니다.",
  ],
  "wall help": ["Click near the side of a cell.", "칸의 가장자리를 누르세요."],
  "barrier help": [
    "Click again for the other slant. The robot of its colour passes through.",
    "다시 누르면 방향이 바뀝니다. 같은 색 로봇은 통과합니다.",
  ],
  "robot help": [
    "Click a cell to place the robot. Click the robot to remove it, or to turn a long one.",
    "칸을 눌러 로봇을 놓습니다. 로봇을 누르면 없어지고, 두 칸 로봇은 회전합니다.",
  ],
  "goal help": [
    "Click a cell for that robot's goal, or click a printed target.",
    "칸을 눌러 그 로봇의 목표를 놓거나, 인쇄된 표적을 누르세요.",
  ],
  "erase help": [
    "Click a cell to take away what is on it.",
    "칸을 누르면 그 위의 것이 지워집니다.",
  ],
  "edit keys": [
    "On the board, arrow keys move the cursor, Enter uses the tool, and Shift with an arrow sets a wall. 1 to 9 choose a tool.",
    "보드에서 방향키로 커서를 옮기고 Enter로 도구를 씁니다. Shift와 방향키는 벽을 놓고, 1~9는 도구를 고릅니다.",
  ],
  "picked up": [
    "Picked up. Press Enter on its new cell.",
    "집었습니다. 새 칸에서 Enter를 누르세요.",
  ],
  rows: ["Rows", "행"],
  cols: ["Columns", "열"],
  "blank slide": ["New: sliding", "새 미끄럼 보드"],
  "blank pivot": ["New: two-cell", "새 두 칸 보드"],

  paste: ["Paste a board, or drop a file", "보드를 붙여 넣거나 파일을 끌어 놓으세요"],
  "solve it": ["Solve", "풀기"],
  "choose file": ["Choose a file…", "파일 선택…"],
  examples: ["Examples", "예제"],
  "to order": ["Generate one to order", "조건에 맞게 만들기"],
  kind: ["Kind", "종류"],
  size: ["Size", "크기"],
  robots: ["Robots", "로봇 수"],
  unique: ["One solution", "풀이가 하나"],
  "trap-free": ["No traps", "함정 없음"],
  generate: ["Generate", "만들기"],
  printed: ["Enter a Ricochet Robots board", "리코셰 로봇 보드 입력"],
  "printed help": [
    "Pick the quarter that lies in the marked corner. The mark moves on clockwise.",
    "표시된 모서리에 놓인 판을 고르세요. 표시는 시계 방향으로 넘어갑니다.",
  ],
  quarter: ["Quarter", "판"],
  "corner 0": ["Top left", "왼쪽 위"],
  "corner 1": ["Top right", "오른쪽 위"],
  "corner 2": ["Bottom right", "오른쪽 아래"],
  "corner 3": ["Bottom left", "왼쪽 아래"],
  "place robots": ["Place the robots", "로봇 놓기"],
  "drag the robots": [
    "Drag the robots to their cells, and click the target.",
    "로봇을 제자리로 끌어 놓고 표적을 누르세요.",
  ],

  link: ["Link", "링크"],
  "link help": [
    "It holds the puzzle and your moves, and opens wherever carom play runs.",
    "퍼즐과 이동 기록이 담겨 있어, carom play를 실행한 곳이면 어디서나 열립니다.",
  ],
  "as text": ["As text", "텍스트로"],
  "as picture": ["As a picture", "그림으로"],
  grid: ["Grid", "격자"],
  copy: ["Copy", "복사"],
  save: ["Save", "저장"],
  copied: ["Copied.", "복사했습니다."],
  "copy by hand": [
    "It is selected; press Ctrl-C to copy it.",
    "선택되어 있습니다. Ctrl-C로 복사하세요.",
  ],
};

const KOREAN_NAMES = new Map(
  Object.entries({
    red: "빨강",
    green: "초록",
    blue: "파랑",
    yellow: "노랑",
    silver: "은색",
    purple: "보라",
    orange: "주황",
    pink: "분홍",
    any: "아무 로봇",
  }),
);
const KOREAN_TITLES = new Map(
  Object.entries({
    "Programmers 169199": "리코쳇 로봇 169199",
    "Programmers 60063": "블록 이동하기 60063",
    "Thin ice": "살얼음",
    "Ricochet Robots": "리코셰 로봇",
    "24 moves": "24수 문제",
    "Every element": "모든 요소",
  }),
);

let isKorean = false;

export function say(key, ...values) {
  const phrase = WORDS[key]?.[Number(isKorean)] ?? key;
  return typeof phrase === "function" ? phrase(...values) : phrase;
}

export const nameOf = (robot) => (isKorean && KOREAN_NAMES.get(robot)) || robot;
export const titleOf = ({ id }) =>
  (isKorean && KOREAN_TITLES.get(id)) || String(id ?? say("puzzle"));

export const placeOf = (cells) => cells.map((cell) => say("cell", ...cell)).join("; ");

export function describe({ robot, move }, withRobot) {
  const [kind, about] = move.split("@");
  const how = say(kind, about && say("cell", ...about.split(",")));
  return withRobot ? `${nameOf(robot)} ${how}` : how;
}

export function setLanguage(language) {
  isKorean = language === "ko";
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-text]"))
    element.textContent = say(element.dataset.text);
  for (const element of document.querySelectorAll("[data-label]"))
    element.ariaLabel = say(element.dataset.label);
}
