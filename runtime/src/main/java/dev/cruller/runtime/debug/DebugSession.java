package dev.cruller.runtime.debug;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.findings.files.FileFailures;
import dev.cruller.ir.Location;
import dev.cruller.runtime.debug.explain.Explainer;
import dev.cruller.runtime.debug.playback.CallFrame;
import dev.cruller.runtime.debug.playback.Debuggee;
import dev.cruller.runtime.debug.playback.ItemState;
import dev.cruller.runtime.debug.playback.Playback;
import dev.cruller.runtime.debug.value.Datum;
import dev.cruller.runtime.debug.value.DebugException;
import dev.cruller.runtime.debug.value.MemoryArea;
import dev.cruller.runtime.settings.Setting;
import dev.cruller.runtime.settings.SettingValues;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The debugging of one saved launch. One thread uses it, though any may interrupt or close it. What it cannot do, it
 * refuses with a {@link DebugException}. A {@code level} counts calls outward from the innermost, which is 0.
 */
public final class DebugSession implements AutoCloseable {
    /** The lines that an explanation has unless more are asked for. */
    public static final int SCREEN = Explainer.SCREEN;

    /** The ids of a work-item, as text. */
    public record Ids(String global, String local, String group) {}

    /** What an expression is in one work-item of a group. */
    public record Sample(Ids item, String value) {}

    /** A call, of which several share a frame if they were inlined before the program came here. */
    private record Level(CallFrame frame, SourceLine line) {}

    private final Debuggee debuggee;
    private final StatementIndex statements;
    private final Navigator navigator;
    private int lastNumber;

    private DebugSession(Debuggee debuggee, Consumer<String> printed) {
        this.debuggee = debuggee;
        statements = new StatementIndex(debuggee);
        navigator = new Navigator(debuggee, printed);
    }

    /**
     * Opens a capture, with all checks unless the settings name some.
     *
     * @param change gives the settings to use, from the capture's own
     * @param mended the binary of a program to run in place of the capture's
     * @param printed takes the text of each {@code printf} once, however often it is replayed
     */
    public static DebugSession open(
            Path capture, UnaryOperator<SettingValues> change, byte @Nullable [] mended, Consumer<String> printed) {
        UnaryOperator<SettingValues> checked = own -> {
            SettingValues settings = change.apply(own);
            return settings.isGiven(Setting.CHECK) ? settings : settings.with(Setting.CHECK.name(), "all");
        };
        return new DebugSession(Debuggee.open(capture, checked, mended), printed);
    }

    /** Explains elements as they are after a captured launch, each in so many lines at most, or with zero in full. */
    public static List<String> explain(
            Path capture,
            UnaryOperator<SettingValues> change,
            byte @Nullable [] mended,
            List<String> elements,
            int lines) {
        try (Debuggee debuggee =
                Debuggee.open(capture, own -> change.apply(own).with(Setting.CHECK.name(), "off"), mended)) {
            return elements.stream()
                    .map(new Explainer(debuggee, lines)::atEnd)
                    .map(text -> debuggee.caveat() instanceof String caveat ? caveat + "\n" + text : text)
                    .toList();
        }
    }

    /** Lends a private file for a capture, which a session needs only while it is being opened. */
    public static <T> T withTemporaryFile(Function<Path, T> use) {
        try {
            Path folder = Files.createTempDirectory("cruller-");
            Path file = folder.resolve("launch.capture");
            try {
                return use.apply(file);
            } finally {
                Files.deleteIfExists(file);
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot use a temporary file: " + FileFailures.reason(e), e);
        }
    }

    /** How the launch differs from a real one, as a sentence; null if it does not. */
    public @Nullable String caveat() {
        return debuggee.caveat();
    }

    /** Where the kernel starts. */
    public SourceLine kernel() {
        return statements.line(
                debuggee.signature().name(), debuggee.signature().function().location());
    }

    /** What the names of files are relative to. */
    public Path root() {
        return debuggee.root();
    }

    // Stopping.

    /** The line that a breakpoint there would be on. */
    public SourceLine lineAt(String file, int line) {
        return statements.at(file, line);
    }

    /** Any line of a file that the kernel has code from. */
    public SourceLine lineIn(String file) {
        return statements.in(file);
    }

    public SourceLine firstLineOf(String function) {
        return statements.startOf(function);
    }

    /** Takes an empty condition for none, and gives the breakpoint's number. */
    public int breakAt(SourceLine line, String condition) {
        return add(new LineTrigger(
                debuggee, statements.on(line), condition, playback().view()));
    }

    /** Gives the watchpoint's number. */
    public int watch(String expression, int level) {
        Datum datum = evaluate(expression, level);
        if (datum.area() instanceof MemoryArea area) {
            return add(new MemoryTrigger(datum, area, playback()));
        }
        String _ = datum.text();
        return add(new ValueTrigger(
                debuggee, datum, runningItem().id(), levelAt(level).frame().function()));
    }

    private int add(Trigger trigger) {
        navigator.triggers().put(++lastNumber, trigger);
        return lastNumber;
    }

    public void delete(int number) {
        if (navigator.triggers().remove(number) == null) {
            throw new DebugException("there is no breakpoint or watchpoint " + number);
        }
    }

    // Moving.

    public Pause move(Motion motion, boolean backward) {
        return navigator.move(motion, backward);
    }

    /** Goes back to before the start. */
    public void rewind() {
        navigator.restart();
    }

    /** Chooses the work-item that breakpoints and steps are for; no ids stand for any. Null if the launch did not move. */
    public @Nullable Pause follow(List<Long> ids) {
        if (ids.isEmpty()) {
            return navigator.follow(null);
        }
        NdRange range = debuggee.range();
        long[] id = new long[Math.max(3, ids.size())];
        Arrays.setAll(id, d -> d < ids.size() ? ids.get(d) : range.offset().get(d));
        for (int d = 0; d < id.length; d++) {
            if (d >= 3
                    || id[d] < range.offset().get(d)
                    || id[d] - range.offset().get(d) >= range.global().get(d)) {
                throw new DebugException("there is no such work-item: the launch has " + range.global()
                        + " of them, from " + range.offset());
            }
        }
        return navigator.follow(new Extent(id[0], id[1], id[2]));
    }

    /** Makes the move that is going on, or else the next, stop at once. */
    public void interrupt() {
        debuggee.interrupt();
    }

    /** Forgets an interrupt that came while nothing ran. */
    public void forgetInterrupt() {
        boolean _ = debuggee.takeInterrupt();
    }

    // Looking.

    /** The id of the work-item that is followed, or null. */
    public @Nullable String followed() {
        return navigator.followed() instanceof Extent id ? id.toString() : null;
    }

    /** The work-item that the launch is paused in; null before the start and after the end. */
    public @Nullable Ids item() {
        return playback().item() instanceof ItemState item ? idsOf(item) : null;
    }

    private static Ids idsOf(ItemState item) {
        return new Ids(
                item.id().toString(), item.localId().toString(), item.group().toString());
    }

    /** The line of each level. */
    public List<SourceLine> backtrace() {
        return levels().stream().map(Level::line).toList();
    }

    private List<Level> levels() {
        List<Level> levels = new ArrayList<>();
        for (CallFrame frame :
                playback().item() instanceof ItemState item ? item.frames().reversed() : List.<CallFrame>of()) {
            for (Location at = frame.location();
                    at != null;
                    at = at.call() instanceof Location.Call call ? call.site() : null) {
                levels.add(new Level(frame, statements.line(StatementIndex.functionAt(at, frame.function()), at)));
            }
        }
        return levels;
    }

    private Level levelAt(int level) {
        List<Level> levels = levels();
        if (level < 0 || level >= levels.size()) {
            throw new DebugException(levels.isEmpty() ? "no work-item is running" : "there is no frame " + level);
        }
        return levels.get(level);
    }

    private ItemState runningItem() {
        Level _ = levelAt(0);
        return Objects.requireNonNull(playback().item());
    }

    private @Nullable CallFrame frameAt(int level) {
        return playback().depth() == 0 ? null : levelAt(level).frame();
    }

    public Datum evaluate(String expression, int level) {
        return debuggee.expressions().evaluate(expression, debuggee.viewpoints().of(playback(), frameAt(level)));
    }

    /** The parameters and variables that are in sight, in the order of their declarations. */
    public List<Datum> locals(int level) {
        return debuggee.viewpoints()
                .locals(playback().view(), levelAt(level).frame())
                .reversed();
    }

    /** The kernel's arguments, as the launch passed them. */
    public List<Datum> arguments() {
        return debuggee.viewpoints().arguments(playback().view());
    }

    /** An expression in each work-item of the group, at the moment when that one is at the same statement as this one. */
    public List<Sample> acrossGroup(String expression, int level) {
        CallFrame.Visit visit = levelAt(level).frame().visit();
        Datum _ = evaluate(expression, level);
        long group = playback().groupTurn();
        List<Sample> samples = new ArrayList<>();
        playback().itemsOfGroup().forEach(item -> samples.add(new Sample(idsOf(item), "<not here>")));
        return navigator.aside(() -> {
            int[] missing = {samples.size()};
            Playback.Halt halt = debuggee.play(_ -> {}).runUntil(at -> at.groupTurn() >= group, at -> {
                if (at.groupTurn() == group && Navigator.isAt(at, visit) && at.item() instanceof ItemState item) {
                    samples.set(item.index(), new Sample(idsOf(item), textAt(at, item, expression)));
                    missing[0]--;
                }
                return missing[0] == 0 || at.groupTurn() > group;
            });
            if (halt == Playback.Halt.INTERRUPTED) {
                throw new DebugException("interrupted before all work-items had come here");
            }
            return samples;
        });
    }

    private String textAt(Playback at, ItemState item, String expression) {
        try {
            return debuggee.expressions()
                    .evaluate(
                            expression,
                            debuggee.viewpoints().of(at, item.frames().getLast()))
                    .text();
        } catch (DebugException e) {
            return "<" + e.getMessage() + ">";
        }
    }

    /** Where a value has come from. Before the start and after the end, that is what the whole launch leaves there. */
    public String explain(String expression, int level, int lines) {
        Explainer explainer = new Explainer(debuggee, lines);
        MemoryArea _ = Explainer.areaOf(evaluate(expression, level));
        if (!(playback().item() instanceof ItemState item)) {
            return navigator.aside(() -> explainer.atEnd(expression));
        }
        int frame = item.frames().indexOf(frameAt(level));
        long time = playback().time();
        long group = playback().groupTurn();
        return navigator.aside(() -> explainer.at(
                time,
                group,
                at -> debuggee.expressions()
                        .evaluate(
                                expression,
                                debuggee.viewpoints()
                                        .of(
                                                at,
                                                frame < 0
                                                        ? null
                                                        : Objects.requireNonNull(at.item())
                                                                .frames()
                                                                .get(frame)))));
    }

    private Playback playback() {
        return navigator.playback();
    }

    @Override
    public void close() {
        debuggee.close();
    }
}
