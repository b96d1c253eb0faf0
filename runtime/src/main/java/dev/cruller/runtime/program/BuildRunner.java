package dev.cruller.runtime.program;

import dev.cruller.backend.KernelVariables;
import dev.cruller.backend.ProgramCache;
import dev.cruller.backend.cache.CacheEntry;
import dev.cruller.backend.cache.DiskCache;
import dev.cruller.backend.cache.ExternalReferences;
import dev.cruller.frontend.Frontend;
import dev.cruller.frontend.options.CompileOptions;
import dev.cruller.frontend.options.InvalidOptionsException;
import dev.cruller.frontend.options.LinkOptions;
import dev.cruller.frontend.options.Target;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.ir.Unit;
import dev.cruller.ir.Variable;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.build.SourceFile;
import dev.cruller.ir.link.Linker;
import dev.cruller.ir.link.UnusedFunctions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the front ends and the linker for one target, unless the cache on disk has what they would give. */
public final class BuildRunner {
    private record Remembered(
            String stamp,
            BuildResult result,
            boolean isWhole,
            List<String> absentHeaders,
            List<List<Variable>> variables) {}

    private final Target target;
    private final @Nullable DiskCache cache;

    public BuildRunner(Target target, @Nullable DiskCache cache) {
        this.target = target;
        this.cache = cache;
    }

    /** Makes an executable, or else a compiled object or a library to link with others. */
    public Built of(Recipe recipe, boolean executable) throws InvalidOptionsException {
        return switch (recipe) {
            case Recipe.Source source ->
                source(source.file(), source.options(), IncludeResolver.recorded(source.headers()), executable);
            case Recipe.Il il -> {
                CompileOptions parsed = CompileOptions.parse(il.options());
                yield make(
                        List.of("il", il.module().file(), il.options(), new TreeMap<>(il.constants())),
                        executable,
                        new HeaderSearch(IncludeResolver.none()),
                        () -> il.build(target, parsed, executable));
            }
            case Recipe.Link link -> {
                List<Built> parts = new ArrayList<>();
                for (Recipe input : link.inputs()) {
                    parts.add(of(input, false));
                    if (parts.getLast().result().unit() == null) {
                        yield parts.getLast();
                    }
                }
                yield link(link, parts, executable);
            }
        };
    }

    public Built source(SourceFile file, String options, IncludeResolver includes, boolean executable)
            throws InvalidOptionsException {
        CompileOptions parsed = CompileOptions.parse(options);
        HeaderSearch search = new HeaderSearch(includes);
        return make(
                List.of("source", file, options),
                executable,
                search,
                () -> executable
                        ? Frontend.build(file, parsed, target, search)
                        : Frontend.compile(file, parsed, target, search));
    }

    /** Takes what each input of the link gave, all with a unit. */
    public Built link(Recipe.Link link, List<Built> parts, boolean executable) throws InvalidOptionsException {
        LinkOptions given = LinkOptions.parse(link.options());
        LinkOptions parsed = new LinkOptions(!executable, given.enablesLinkOptions(), given.flags());
        BitSet relaxed = new BitSet();
        for (int i = 0; i < parts.size() && parsed.assumesFinite(); i++) {
            relaxed.set(
                    i,
                    !(link.inputs().get(i) instanceof Recipe.Link library)
                            || LinkOptions.parse(library.options()).enablesLinkOptions());
        }
        Supplier<BuildResult> linker = () -> {
            List<Unit> units = new ArrayList<>();
            for (int i = 0; i < parts.size(); i++) {
                BuildResult part = whole(link.inputs().get(i), parts.get(i), false);
                if (part.unit() == null) {
                    return part;
                }
                units.add(relaxed.get(i) ? Linker.assumingFinite(part.unit()) : part.unit());
            }
            return Frontend.link(units, parsed);
        };
        List<String> stamps = new ArrayList<>();
        for (Built part : parts) {
            if (part.cache() == null) {
                return new Built(linker.get());
            }
            stamps.add(part.cache().stamp());
        }
        return make(
                List.of("link", stamps, link.options()), executable, new HeaderSearch(IncludeResolver.none()), linker);
    }

    /** What a recipe gave, with all its functions. That may take a new build, which can fail only for lack of memory. */
    public BuildResult whole(Recipe recipe, Built built, boolean executable) {
        try {
            return (built.isWhole() ? built : new BuildRunner(target, null).of(recipe, executable)).result();
        } catch (InvalidOptionsException e) {
            throw new IllegalStateException("the recipe has been built before", e);
        }
    }

    /** A build that fails is not kept, since the cause may have been a lack of memory. */
    private Built make(List<?> inputs, boolean executable, HeaderSearch search, Supplier<BuildResult> maker) {
        if (cache == null) {
            return new Built(maker.get());
        }
        CacheEntry<Remembered> entry = cache.find(
                List.of(target, executable ? "executable" : "part", inputs),
                Remembered.class,
                new ExternalReferences(Frontend.builtIns(), List.of()),
                earlier -> search.answersAlike(earlier.result().headers(), earlier.absentHeaders()));
        if (entry.found() instanceof Remembered earlier) {
            return new Built(
                    earlier.result(), new ProgramCache(cache, earlier.stamp(), earlier.variables()), earlier.isWhole());
        }
        BuildResult result = maker.get();
        if (!(result.unit() instanceof Unit unit) || !result.isRepeatable() || search.hasFailed()) {
            return new Built(result);
        }
        String stamp = System.currentTimeMillis() + " " + System.nanoTime() + " "
                + ThreadLocalRandom.current().nextLong();
        Unit used = UnusedFunctions.dropIfMany(unit);
        BuildResult kept = new BuildResult(used, result.diagnostics(), result.log(), result.headers(), true);
        boolean isWhole = used.functions().size() == unit.functions().size();
        entry.save(() -> new Remembered(
                stamp,
                kept,
                isWhole,
                search.absent(),
                executable ? used.kernels().stream().map(KernelVariables::of).toList() : List.of()));
        ProgramCache place = new ProgramCache(cache, stamp, List.of());
        return executable ? new Built(kept, place, isWhole) : new Built(result, place, true);
    }
}
