package dev.cruller.runtime.debug;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.trace.TracePoint;
import dev.cruller.findings.Finding;
import dev.cruller.ir.DataLayout;
import dev.cruller.runtime.debug.playback.CallFrame;
import dev.cruller.runtime.debug.playback.Debuggee;
import dev.cruller.runtime.debug.playback.ItemState;
import dev.cruller.runtime.debug.playback.Playback;
import dev.cruller.runtime.debug.value.DebugException;
import dev.cruller.runtime.debug.value.MemoryView;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Moves through the time of one launch. To reach an earlier moment it starts again. */
final class Navigator {
    /** A time, and the turn of the group that runs then. */
    private record Moment(long time, long group) {
        static final Moment END = new Moment(Long.MAX_VALUE, Long.MAX_VALUE);

        static Moment of(Playback playback) {
            return playback.hasEnded() ? END : new Moment(playback.time(), playback.groupTurn());
        }
    }

    private final Debuggee debuggee;
    private final Consumer<String> printed;
    private final Map<Integer, Trigger> triggers = new TreeMap<>();
    private Playback playback;
    private @Nullable Extent followed;
    private boolean isLookingAround;

    /** The calls of printf in this playback, and those that the user has heard in any. */
    private long prints;

    private long printsHeard;

    /** The pause that the latest event called for, and its time. */
    private @Nullable Pause pause;

    private Moment pauseMoment = Moment.END;

    Navigator(Debuggee debuggee, Consumer<String> printed) {
        this.debuggee = debuggee;
        this.printed = printed;
        playback = debuggee.play(this::print);
    }

    private void print(byte[] text) {
        if (++prints > printsHeard && !isLookingAround) {
            printsHeard = prints;
            printed.accept(new String(text, StandardCharsets.UTF_8));
        }
    }

    Playback playback() {
        return playback;
    }

    /** They may change only while the launch is paused. */
    Map<Integer, Trigger> triggers() {
        return triggers;
    }

    @Nullable
    Extent followed() {
        return followed;
    }

    Pause move(Motion motion, boolean backward) {
        ItemState item = playback.item();
        int depth = playback.depth() == 0 ? Integer.MAX_VALUE : playback.depth();
        if (motion == Motion.FINISH && playback.depth() < 2) {
            throw new DebugException("no function but the kernel is running");
        }
        boolean staysWithItem = motion != Motion.CONTINUE
                && item != null
                && (backward || !item.frames().isEmpty());
        Extent who = item != null && staysWithItem ? item.id() : followed;
        Predicate<Playback> arrives =
                switch (motion) {
                    case CONTINUE -> _ -> false;
                    case STEP -> at -> at.startsLine() || (!backward && endsItem(at));
                    case NEXT -> at -> (at.startsLine() && at.depth() <= depth) || (!backward && endsItem(at));
                    case FINISH ->
                        at -> (at.point() instanceof TracePoint.Statement
                                        || (!backward && at.point() instanceof TracePoint.Leave))
                                && at.depth() < depth;
                };
        pause = null;
        boolean stopsAtLines =
                motion != Motion.CONTINUE || triggers.values().stream().anyMatch(LineTrigger.class::isInstance);
        Predicate<Playback> groups = at -> (stopsAtLines && (who == null || at.groupHolds(who))) || isWatched(at);
        Predicate<Playback> stops = at -> stops(at, who, arrives);
        return backward ? backward(groups, stops) : forward(groups, stops);
    }

    private static boolean endsItem(Playback at) {
        return at.point() instanceof TracePoint.Leave && at.depth() == 0;
    }

    private boolean isWatched(Playback at) {
        return triggers.values().stream().anyMatch(trigger -> trigger.looksInto(at));
    }

    private Pause forward(Predicate<Playback> groups, Predicate<Playback> stops) {
        return switch (playback.runUntil(groups, stops)) {
            case REACHED -> lookedInto(Objects.requireNonNull(pause));
            case INTERRUPTED -> interrupted();
            case ENDED -> ended();
        };
    }

    /** A pause in a group that was being skimmed takes another playback. */
    private Pause lookedInto(Pause cause) {
        if (playback.isSkimming()) {
            goTo(Moment.of(playback));
        }
        return cause;
    }

    /** Plays up to now, noting where it would have stopped, and then up to the last such moment. */
    private Pause backward(Predicate<Playback> groups, Predicate<Playback> stops) {
        Moment now = Moment.of(playback);
        restart();
        Predicate<Playback> isNow = at -> {
            boolean _ = at.time() < now.time() && stops.test(at);
            return at.time() == now.time();
        };
        if (now.time() > 0
                && playback.runUntil(groups.or(at -> at.groupTurn() == now.group()), isNow)
                        == Playback.Halt.INTERRUPTED) {
            return interrupted();
        }
        if (!(pause instanceof Pause last)) {
            restart();
            return new Pause(Pause.Reason.START, "The launch is at its start.");
        }
        goTo(pauseMoment);
        return last;
    }

    /** Findings and watchpoints count in every work-item, and the rest only in the one that is asked for. */
    private boolean stops(Playback at, @Nullable Extent who, Predicate<Playback> arrives) {
        if (at.point() instanceof TracePoint.Read || at.point() instanceof TracePoint.Move) {
            return false;
        }
        Pause found =
                at.finding() instanceof Finding finding ? new Pause(Pause.Reason.FINDING, finding.toString()) : null;
        boolean isOwn =
                who == null || (at.item() instanceof ItemState item && item.id().equals(who));
        if (!triggers.isEmpty()) {
            for (Map.Entry<Integer, Trigger> trigger : triggers.entrySet()) {
                boolean isBreakpoint = trigger.getValue() instanceof LineTrigger;
                if ((isOwn || !isBreakpoint) && trigger.getValue().test(at) instanceof String text && found == null) {
                    found = new Pause(
                            isBreakpoint ? Pause.Reason.BREAKPOINT : Pause.Reason.WATCHPOINT, trigger.getKey(), text);
                }
            }
        }
        if (found == null && isOwn && arrives.test(at)) {
            found = new Pause(Pause.Reason.STEP, at.point() instanceof TracePoint.Leave leave ? result(at, leave) : "");
        }
        if (found != null) {
            pause = found;
            pauseMoment = Moment.of(at);
        }
        return found != null;
    }

    /** The IR does not say whether an integer result has a sign. */
    private static String result(Playback at, TracePoint.Leave leave) {
        DataLayout layout =
                switch (leave.result()) {
                    case BOOL, I32 -> DataLayout.Scalar.INT;
                    case I64 -> DataLayout.Scalar.LONG;
                    case F32 -> DataLayout.Scalar.FLOAT;
                    case F64 -> DataLayout.Scalar.DOUBLE;
                    case POINTER -> DataLayout.Scalar.ADDRESS;
                    case TUPLE, VOID -> null;
                };
        return layout == null
                ? ""
                : "Value returned: "
                        + at.view()
                                .temporary("", layout, new MemoryView.Word(at.address(), 0))
                                .text();
    }

    private Pause interrupted() {
        return lookedInto(new Pause(Pause.Reason.INTERRUPT, "The launch was interrupted."));
    }

    private Pause ended() {
        return playback.failure() instanceof Fault fault
                ? new Pause(
                        Pause.Reason.FAILURE,
                        "The launch has failed: work-item " + fault.workItem() + " " + fault.description() + ".")
                : new Pause(Pause.Reason.END, "The launch has ended.");
    }

    /**
     * Follows one work-item, or with null all. Once the launch has started, it goes to where that work-item is at the
     * current statement, or else to its start.
     */
    @Nullable
    Pause follow(@Nullable Extent id) {
        followed = id;
        if (id == null
                || playback.time() == 0
                || (playback.item() instanceof ItemState item
                        && item.id().equals(id)
                        && !item.frames().isEmpty())) {
            return null;
        }
        Predicate<Playback> isIt =
                at -> at.item() instanceof ItemState item && item.id().equals(id);
        String remark = "";
        if (playback.item() instanceof ItemState item && !item.frames().isEmpty()) {
            CallFrame.Visit visit = item.frames().getLast().visit();
            restart();
            if (passUntil(at -> at.groupHolds(id), at -> isIt.test(at) && (isAt(at, visit) || endsItem(at)))
                    == Playback.Halt.INTERRUPTED) {
                return interrupted();
            }
            if (isAt(playback, visit)) {
                return new Pause(Pause.Reason.STEP, "");
            }
            remark = "That work-item never gets to the same place, so it is at its start.";
        }
        restart();
        return switch (passUntil(at -> at.groupHolds(id), at -> isIt.test(at) && at.startsLine())) {
            case REACHED -> new Pause(Pause.Reason.STEP, remark);
            case INTERRUPTED -> interrupted();
            case ENDED -> ended();
        };
    }

    static boolean isAt(Playback at, CallFrame.Visit visit) {
        return at.point() instanceof TracePoint.Statement
                && at.item() instanceof ItemState item
                && item.frames().getLast().visit().equals(visit);
    }

    /** Does something that starts playbacks of its own, and then comes back to this moment. */
    <T> T aside(Supplier<T> excursion) {
        Moment now = Moment.of(playback);
        isLookingAround = true;
        try {
            return excursion.get();
        } finally {
            goTo(now);
            isLookingAround = false;
        }
    }

    void restart() {
        prints = 0;
        triggers.values().forEach(Trigger::restart);
        playback = debuggee.play(this::print);
    }

    /** The launch has been there before, so an interrupt is no reason to stay anywhere else. */
    private void goTo(Moment moment) {
        restart();
        boolean isThere = moment.time() == 0;
        while (!isThere) {
            isThere = passUntil(at -> at.groupTurn() == moment.group(), at -> at.time() == moment.time())
                    != Playback.Halt.INTERRUPTED;
        }
    }

    private Playback.Halt passUntil(Predicate<Playback> groups, Predicate<Playback> test) {
        List<Trigger> watching = triggers.values().stream()
                .filter(trigger -> !(trigger instanceof LineTrigger))
                .toList();
        return playback.runUntil(groups.or(this::isWatched), at -> {
            for (int i = 0; i < watching.size(); i++) {
                watching.get(i).pass(at);
            }
            return test.test(at);
        });
    }
}
