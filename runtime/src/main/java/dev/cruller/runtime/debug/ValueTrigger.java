package dev.cruller.runtime.debug;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.trace.TracePoint;
import dev.cruller.runtime.debug.playback.Debuggee;
import dev.cruller.runtime.debug.playback.ItemState;
import dev.cruller.runtime.debug.playback.Playback;
import dev.cruller.runtime.debug.value.Datum;
import dev.cruller.runtime.debug.value.DebugException;
import org.jspecify.annotations.Nullable;

/** A watchpoint on an expression that lies in no memory. It is evaluated at each statement of one work-item in one function. */
final class ValueTrigger implements Trigger {
    private final Debuggee debuggee;
    private final String expression;
    private final Extent owner;
    private final String function;
    private @Nullable String last;

    ValueTrigger(Debuggee debuggee, Datum now, Extent owner, String function) {
        this.debuggee = debuggee;
        this.expression = now.name();
        this.owner = owner;
        this.function = function;
        last = now.text();
    }

    static String change(String name, String before, String after) {
        return name + " changed from " + before + " to " + after;
    }

    @Override
    public @Nullable String test(Playback at) {
        if (!(at.point() instanceof TracePoint.Statement)
                || !(at.item() instanceof ItemState item)
                || !item.id().equals(owner)
                || !item.frames().getLast().function().equals(function)) {
            return null;
        }
        String before = last;
        String now;
        try {
            now = debuggee.expressions()
                    .evaluate(
                            expression,
                            debuggee.viewpoints().of(at, item.frames().getLast()))
                    .text();
        } catch (DebugException outOfSight) {
            return null;
        }
        last = now;
        return before == null || before.equals(now) ? null : change(expression, before, now);
    }

    @Override
    public void pass(Playback at) {
        String _ = test(at);
    }

    @Override
    public void restart() {
        last = null;
    }

    @Override
    public boolean looksInto(Playback at) {
        return at.groupHolds(owner);
    }
}
