package dev.cruller.junit.start;

import com.sun.source.tree.ImportTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import javax.tools.Diagnostic;

/**
 * Makes an older javac say what is wrong, at the first import from Cruller.
 */
public final class JdkCheck implements Plugin {
    private static final class FirstImport implements TaskListener {
        private final Trees trees;
        private boolean told;

        FirstImport(Trees trees) {
            this.trees = trees;
        }

        @Override
        public void finished(TaskEvent event) {
            if (event.getKind() != TaskEvent.Kind.PARSE) {
                return;
            }
            for (ImportTree imported : event.getCompilationUnit().getImports()) {
                if (!told && imported.getQualifiedIdentifier().toString().startsWith("dev.cruller.")) {
                    told = true;
                    trees.printMessage(Diagnostic.Kind.ERROR, OldJdk.ADVICE, imported, event.getCompilationUnit());
                }
            }
        }
    }

    /** For the service loader. */
    public JdkCheck() {}

    @Override
    public String getName() {
        return "CrullerJdkCheck";
    }

    @Override
    public boolean autoStart() {
        return OldJdk.IS_RUNNING;
    }

    @Override
    public void init(JavacTask task, String... arguments) {
        task.addTaskListener(new FirstImport(Trees.instance(task)));
    }
}
