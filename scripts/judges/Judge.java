import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.util.*;
import java.util.stream.Collectors;
import javax.tools.*;

/** The judge for Java, by javac's tree API. */
public class Judge extends TreePathScanner<Void, Boolean> {
    private final Map<String, List<String>> truth = new TreeMap<>();
    private final SourcePositions positions;

    Judge(SourcePositions positions) {
        this.positions = positions;
    }

    public static void main(String[] paths) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, null).getJavaFileObjects(paths);
        JavacTask task = (JavacTask) compiler.getTask(null, null, diagnostic -> {}, null, null, files);
        for (CompilationUnitTree unit : task.parse()) {
            Judge judge = new Judge(Trees.instance(task).getSourcePositions());
            judge.scan(unit, false);
            StringBuilder line = new StringBuilder("{\"path\":" + quoted(unit.getSourceFile().getName()));
            judge.truth.forEach((key, values) -> line.append(",\"" + key + "\":" + values));
            System.out.println(line + "}");
        }
    }

    static String quoted(Object text) {
        return text.toString().chars().mapToObj(it -> String.format("\\u%04x", it)).collect(Collectors.joining("", "\"", "\""));
    }

    static String name(Tree tree) {
        if (tree instanceof IdentifierTree it) return it.getName().toString();
        if (tree instanceof MemberSelectTree it) return it.getIdentifier().toString();
        if (tree instanceof ParameterizedTypeTree it) return name(it.getType());
        if (tree instanceof ParenthesizedTree it) return name(it.getExpression());
        return "";
    }

    void add(String key, String json) {
        truth.computeIfAbsent(key, it -> new ArrayList<>()).add(json);
    }

    void compare(Tree field, String operator, Tree other) {
        if (other instanceof LiteralTree literal && literal.getValue() instanceof String value) {
            add("compares", List.of(quoted(name(field)), quoted(operator), quoted(value)).toString());
        }
    }

    @Override
    public Void scan(Tree tree, Boolean doubtful) {
        String word = name(tree);
        if (tree instanceof VariableTree it) word = it.getName().toString();
        if (tree instanceof MemberReferenceTree it) word = it.getName().toString();
        if (tree instanceof ClassTree it) add("types", quoted(word = it.getSimpleName().toString()));
        if (tree instanceof MethodTree it) {
            CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
            long line = unit.getLineMap().getLineNumber(positions.getStartPosition(unit, it));
            add("functions", "[" + quoted(word = it.getName().toString()) + "," + line + "]");
        }
        add("words", quoted(word));
        if (doubtful) add("doubtful", quoted(word));
        if (tree instanceof ThrowTree it && it.getExpression() instanceof NewClassTree made) {
            add("raises", quoted(name(made.getIdentifier())));
        }
        if (tree instanceof SwitchTree it) {
            it.getCases().forEach(arm -> arm.getExpressions().forEach(value -> compare(it.getExpression(), "==", value)));
        }
        boolean mayRaise = tree instanceof ThrowTree || tree instanceof NewClassTree || tree instanceof MemberReferenceTree;
        return super.scan(tree, doubtful || mayRaise);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Boolean doubtful) {
        add("calls", quoted(name(call.getMethodSelect())));
        boolean isEquals = name(call.getMethodSelect()).equals("equals") && call.getArguments().size() == 1;
        if (isEquals && call.getMethodSelect() instanceof MemberSelectTree method) {
            boolean negated = getCurrentPath().getParentPath().getLeaf().getKind() == Tree.Kind.LOGICAL_COMPLEMENT;
            compare(method.getExpression(), negated ? "!=" : "==", call.getArguments().get(0));
            compare(call.getArguments().get(0), negated ? "!=" : "==", method.getExpression());
        }
        return super.visitMethodInvocation(call, doubtful);
    }
}
