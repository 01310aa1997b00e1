// A spreadsheet with its own parser of formulas, a formatter of text, and a route planner.
var seed;

function random(bound) {
  seed = seed * 16807 % 2147483647;
  return seed % bound;
}

function Constant(value) { this.value = value; }
Constant.prototype.evaluate = function () { return this.value; };

function Reference(name) { this.name = name; }
Reference.prototype.evaluate = function (sheet) { return sheet.valueOfCell(this.name); };

var OPERATORS = { '+': (a, b) => a + b, '-': (a, b) => a - b, '*': (a, b) => a * b % 10007 };

function Operation(operator, left, right) {
  this.combine = OPERATORS[operator];
  this.left = left;
  this.right = right;
}
Operation.prototype.evaluate = function (sheet) { return this.combine(this.left.evaluate(sheet), this.right.evaluate(sheet)); };

function parse(formula) {
  var tokens = formula.match(/[A-Z]\d+|\d+|\S/g), at = 0;
  function chain(operators, operand) {
    var node = operand();
    while (operators.indexOf(tokens[at]) >= 0) node = new Operation(tokens[at++], node, operand());
    return node;
  }
  function sum() { return chain(['+', '-'], () => chain(['*'], atom)); }
  function atom() {
    var token = tokens[at++];
    if (token !== '(') return /^\d/.test(token) ? new Constant(parseInt(token, 10)) : new Reference(token);
    var inner = sum();
    at++;
    return inner;
  }
  return sum();
}

function Sheet() { this.formulas = {}; this.values = new Map(); }
Sheet.prototype.valueOfCell = function (name) {
  if (!this.values.has(name)) this.values.set(name, this.formulas[name].evaluate(this) % 100003);
  return this.values.get(name);
};

function spreadsheet() {
  var sheet = new Sheet(), totals = [];
  for (var row = 1; row < 300; row++) {
    sheet.formulas['A' + row] = parse('(A' + random(row) + ' + ' + random(99) + ') * A' + random(row) + ' - ' + random(9));
  }
  for (var input = 0; input < 8; input++) {
    sheet.formulas.A0 = new Constant(input);
    sheet.values.clear();
    totals.push(Object.keys(sheet.formulas).reduce((total, name) => total + sheet.valueOfCell(name), 0));
  }
  return totals;
}

function format(text) {
  var counts = Object.create(null);
  text.toLowerCase().split(/\W+/).forEach(word => { counts[word] = (counts[word] || 0) + 1; });
  var common = Object.keys(counts).sort((a, b) => counts[b] - counts[a] || (a < b ? -1 : 1)).slice(0, 30);
  var html = text.split('\n').filter(line => line.length > 40).map(function (line) {
    return '<p>' + line.replace(/\b(pre|gra)(\w+)/g, (all, head, tail) => '<b>' + head.toUpperCase() + '</b>' + tail) + '</p>';
  });
  return { common: common.map(word => ({ word: word, count: counts[word] })), html: html };
}

function cheapestRoute(side) {
  var tolls = [], costs = [0], queue = [0];
  for (var i = 0; i < side * side; i++) tolls.push(1 + random(9));
  while (queue.length > 0) {
    var here = queue.shift(), x = here % side;
    for (var next of [x > 0 ? here - 1 : -1, x < side - 1 ? here + 1 : -1, here - side, here + side]) {
      if (next < 0 || next >= tolls.length || costs[next] <= costs[here] + tolls[next]) continue;
      costs[next] = costs[here] + tolls[next];
      queue.push(next);
    }
  }
  return costs[tolls.length - 1];
}

function work(round, text) {
  seed = round;
  var report = { totals: spreadsheet(), page: format(text), route: cheapestRoute(30) };
  return JSON.stringify(JSON.parse(JSON.stringify(report)), null, 1);
}
