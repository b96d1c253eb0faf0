package dev.cruller.runtime.checking;

import dev.cruller.backend.launch.Counts;
import dev.cruller.findings.Finding;
import dev.cruller.findings.Place;
import dev.cruller.findings.coverage.Probes;
import dev.cruller.findings.source.LocatedSource;
import dev.cruller.findings.source.RenamedLines;
import dev.cruller.findings.source.Repository;
import dev.cruller.findings.source.SourceText;
import dev.cruller.ir.Location;
import dev.cruller.runtime.program.Recipe;
import dev.cruller.runtime.site.CallSite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Leads from the locations in one built program to the files of the repository. */
final class ProgramSources {
    private final Repository repository;
    private final CallSite madeAt;
    private final Map<String, byte[]> texts = new HashMap<>();
    private final Map<String, LocatedSource> located = new ConcurrentHashMap<>();

    /** By the places of a kernel's counts, which are the same in every launch. */
    private final Map<List<Location>, Probes> probes = new ConcurrentHashMap<>();

    private @Nullable Map<String, SourceText> renamed;

    ProgramSources(Recipe recipe, CallSite madeAt, Repository repository) {
        this.madeAt = madeAt;
        this.repository = repository;
        collect(recipe);
    }

    private void collect(Recipe recipe) {
        switch (recipe) {
            case Recipe.Source source -> {
                texts.putAll(source.headers());
                texts.put(source.file().name(), source.file().bytes());
            }
            case Recipe.Il _ -> {}
            case Recipe.Link link -> link.inputs().forEach(this::collect);
        }
    }

    Place place(Location location) {
        return location.isKnown() ? position(location).place() : Place.NOWHERE;
    }

    Place madeAt() {
        return madeAt.place(repository);
    }

    /** For a location that is in no file, a note on where the host made the program, if that is known. */
    List<Finding.Note> origin(Location location) {
        Place made = location.isKnown() && position(location).isInFile() ? Place.NOWHERE : madeAt();
        return made.line() == 0 ? List.of() : List.of(new Finding.Note(made, "the program was made here"));
    }

    /** Passes counts on. */
    void count(Counts counts, Reporter reporter) {
        List<Location> lines = counts.lines().stream()
                .map(line -> new Location(line.file(), line.line(), 0))
                .toList();
        List<Location> all = new ArrayList<>(lines);
        LongStream.Builder counters = LongStream.builder();
        for (Counts.Line line : counts.lines()) {
            counters.add(line.runs()).add(line.operations());
            counters.add(line.globalRead())
                    .add(line.globalWritten())
                    .add(line.localRead())
                    .add(line.localWritten());
        }
        for (Counts.Branch branch : counts.branches()) {
            all.add(branch.location());
            counters.add(branch.taken()).add(branch.notTaken());
        }
        for (Counts.Calls function : counts.functions()) {
            all.add(function.location());
            counters.add(function.count());
        }
        Probes where = probes.computeIfAbsent(
                all,
                _ -> new Probes(
                        lines.stream().map(this::position).toList(),
                        counts.branches().stream()
                                .map(branch -> new Probes.Branch(position(branch.location()), branch.ordinal()))
                                .toList(),
                        counts.functions().stream().map(this::probe).toList()));
        reporter.count(where, counters.build().toArray());
    }

    private Probes.Function probe(Counts.Calls function) {
        Location start = function.location();
        LocatedSource.Position first = position(start);
        LocatedSource.Position last = position(new Location(start.file(), function.lastLine(), 0));
        return new Probes.Function(
                function.name(),
                first,
                last.file().equals(first.file()) ? Math.max(first.line(), last.line()) : first.line());
    }

    LocatedSource.Position position(Location location) {
        byte[] text = texts.get(location.file());
        if (renamed().get(location.file()) instanceof SourceText file) {
            return new LocatedSource.Position(file, location.line(), location.column());
        }
        if (text == null) {
            // Debug information gave the name.
            return new LocatedSource.Position(repository.file(location.file()), location.line(), location.column());
        }
        return located.computeIfAbsent(location.file(), name -> repository.locate(name, text))
                .position(location.line(), location.column());
    }

    /** The texts that {@code #line} directives name: the user's file if it is there, or else what was compiled. */
    private synchronized Map<String, SourceText> renamed() {
        if (renamed == null) {
            Map<String, SourceText> files = new HashMap<>();
            RenamedLines.in(texts).forEach((name, lines) -> files.put(name, repository.fileWith(name, lines)));
            renamed = files;
        }
        return renamed;
    }
}
