package dev.cruller.runtime.watch;

import dev.cruller.backend.launch.Counts;
import dev.cruller.frontend.ir.Location;
import dev.cruller.report.CallSite;
import dev.cruller.report.Finding;
import dev.cruller.report.LocatedSource;
import dev.cruller.report.Place;
import dev.cruller.report.Probes;
import dev.cruller.report.Report;
import dev.cruller.report.Repository;
import dev.cruller.runtime.program.Recipe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/** Leads from the locations in one built program to the files of the repository. */
final class ProgramSources {
    private final Repository repository;
    private final CallSite madeAt;
    private final Map<String, byte[]> texts = new HashMap<>();
    private final Map<String, LocatedSource> located = new ConcurrentHashMap<>();

    /** By the places of a kernel's counts, which are the same in every launch. */
    private final Map<List<Location>, Probes> probes = new ConcurrentHashMap<>();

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
            case Recipe.Link link -> link.inputs().forEach(this::collect);
        }
    }

    Place place(Location location) {
        return location.isKnown() ? position(location).place() : Place.NOWHERE;
    }

    /** For a location that is in no file, a note on where the host made the program, if that is known. */
    List<Finding.Note> origin(Location location) {
        Place made = location.isKnown() && position(location).isInFile() ? Place.NOWHERE : madeAt.place(repository);
        return made.line() == 0 ? List.of() : List.of(new Finding.Note(made, "the program was made here"));
    }

    /** Adds counts to a report. */
    void count(Counts counts, Report report) {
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
        Probes where = probes.computeIfAbsent(
                all,
                _ -> new Probes(
                        lines.stream().map(this::position).toList(),
                        counts.branches().stream()
                                .map(branch -> new Probes.Branch(position(branch.location()), branch.ordinal()))
                                .toList()));
        report.add(where, counters.build().toArray());
    }

    private LocatedSource.Position position(Location location) {
        byte[] text = texts.get(location.file());
        if (text == null) {
            // A #line directive gave the name.
            return new LocatedSource.Position(repository.file(location.file()), location.line(), location.column());
        }
        return located.computeIfAbsent(location.file(), name -> repository.locate(name, text))
                .position(location.line(), location.column());
    }
}
