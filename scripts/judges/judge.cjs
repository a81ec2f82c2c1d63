// The judge for TypeScript and JavaScript, by the TypeScript compiler, which has to be on NODE_PATH.
const fs = require("fs");
const ts = require("typescript");

const OPERATORS = { "===": "==", "==": "==", "!==": "!=", "!=": "!=" };
const nameOf = (node) => (ts.isIdentifier(node) ? node.text : ts.isPropertyAccessExpression(node) ? node.name.text : "");
const isLambda = (node) => node && (ts.isArrowFunction(node) || ts.isFunctionExpression(node));

function judge(path) {
  const file = ts.createSourceFile(path, fs.readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true);
  if (file.parseDiagnostics.length) return;
  const truth = { path, functions: [], types: [], calls: [], raises: [], doubtful: [], compares: [], words: [] };
  const compare = (field, operator, other) => {
    if (ts.isStringLiteralLike(other)) truth.compares.push([nameOf(field), operator, other.text]);
  };
  const visit = (node, doubtful) => {
    const name = node.name && ts.isIdentifier(node.name) ? node.name.text : "";
    if (ts.isIdentifier(node) || ts.isPrivateIdentifier(node)) {
      truth.words.push(node.text.replace("#", ""));
      if (doubtful) truth.doubtful.push(node.text);
    } else if (ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node) || isLambda(node.initializer)) {
      const isDefinition = !ts.isParameter(node) && !ts.isBindingElement(node) && !ts.isJsxAttribute(node);
      if (isDefinition) truth.functions.push([name, file.getLineAndCharacterOfPosition(node.getStart()).line + 1]);
    } else if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node) || ts.isEnumDeclaration(node)) {
      truth.types.push(name);
    } else if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
      truth.calls.push(nameOf(node.expression));
      doubtful ||= nameOf(node.expression) === "reject";
    } else if (ts.isThrowStatement(node) && ts.isNewExpression(node.expression)) {
      truth.raises.push(nameOf(node.expression.expression));
    } else if (ts.isBinaryExpression(node) && node.operatorToken.getText() in OPERATORS) {
      compare(node.left, OPERATORS[node.operatorToken.getText()], node.right);
      compare(node.right, OPERATORS[node.operatorToken.getText()], node.left);
    } else if (ts.isCaseClause(node)) {
      compare(node.parent.parent.expression, "==", node.expression);
    }
    const mayRaise = doubtful || ts.isThrowStatement(node) || ts.isNewExpression(node);
    ts.forEachChild(node, (child) => visit(child, mayRaise));
  };
  visit(file, false);
  console.log(JSON.stringify(truth));
}

process.argv.slice(2).forEach(judge);
