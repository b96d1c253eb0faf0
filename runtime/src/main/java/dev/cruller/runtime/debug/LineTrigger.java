package dev.cruller.runtime.debug;

import dev.cruller.backend.trace.TracePoint;
import dev.cruller.runtime.debug.expression.Viewpoint;
import dev.cruller.runtime.debug.playback.Debuggee;
import dev.cruller.runtime.debug.playback.ItemState;
import dev.cruller.runtime.debug.playback.Playback;
import dev.cruller.runtime.debug.value.DebugException;
import dev.cruller.runtime.debug.value.MemoryView;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A breakpoint. */
final class LineTrigger implements Trigger {
    private final Debuggee debuggee;
    private final Set<TracePoint> statements = Collections.newSetFromMap(new IdentityHashMap<>());
    private final String condition;

    /** Takes an empty condition for none, and refuses one that compiles at none of the statements. */
    LineTrigger(Debuggee debuggee, List<TracePoint.Statement> statements, String condition, MemoryView view) {
        this.debuggee = debuggee;
        this.condition = condition;
        String refusal = null;
        for (TracePoint.Statement statement : statements) {
            String own = condition.isBlank()
                    ? null
                    : debuggee.expressions()
                            .refusalOf(condition, debuggee.viewpoints().ofTypesAt(statement, view));
            if (own == null) {
                this.statements.add(statement);
            } else {
                refusal = own;
            }
        }
        if (this.statements.isEmpty() && refusal != null) {
            throw new DebugException(refusal);
        }
    }

    @Override
    public @Nullable String test(Playback at) {
        if (!at.startsLine() || !statements.contains(at.point()) || !(at.item() instanceof ItemState item)) {
            return null;
        }
        if (condition.isBlank()) {
            return "";
        }
        try {
            Viewpoint from = debuggee.viewpoints().of(at, item.frames().getLast());
            return debuggee.expressions().holds(condition, from) ? "" : null;
        } catch (DebugException e) {
            return "The condition cannot be tested: " + e.getMessage() + ".";
        }
    }
}
