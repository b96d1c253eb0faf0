package dev.cruller.conformance.random;

import java.util.List;

/** A random kernel that has exactly one right result, as a tree that can be shrunk. */
record RandomKernel(String name, Node source, List<Launch> launches) {
    /** Several small kernels find more than a large one in the same time, but some faults need size. */
    static RandomKernel of(long seed) {
        int longest = seed % 25 == 24 ? 8000 : 3200;
        Dice dice = new Dice(seed);
        RandomKernel kernel;
        do {
            kernel = generate(Generator.of(seed, dice), seed % 10 == 3);
        } while (kernel.source.toString().length() > longest);
        return kernel;
    }

    private static RandomKernel generate(Generator generator, boolean onlyElementWise) {
        Dice dice = generator.dice();
        // Each implementation has its own way to cut several dimensions into sub-groups.
        int dimensions = generator.features().subGroupSize > 0 ? 1 : dice.among(1, 1, 1, 2, 2, 3);
        List<Launch> launches = Launch.series(dice, dimensions);
        String name = generator.names().global("test");
        Scope scope = new Scope();
        Node ids = ids(generator, scope, launches.getFirst());
        Node kernel = onlyElementWise
                ? Node.text(
                        head(
                                generator.features(),
                                name,
                                "global uint *g0, global uint *twin, global uint *g1",
                                "uint4 given"),
                        ids,
                        new ElementWise(generator, scope, 0).statement(),
                        dice.oneIn(2) ? new ElementWise(generator, scope, 1).statement() : "",
                        "}\n")
                : kernel(generator, name, scope, ids, dimensions == 1);
        Node source = Node.text(generator.expressions().definitions(), Node.sequence(generator.definitions()), kernel);
        return new RandomKernel(name, source, launches);
    }

    Sample sample() {
        return new Sample(name, source.toString(), launches);
    }

    private static String head(Features features, String name, String buffers, String given) {
        int size = features.subGroupSize;
        return (size > 0 ? "__attribute__((intel_reqd_sub_group_size(" + size + ")))\n" : "")
                + "kernel void %s(global const uchar *in, global ulong *out, %s, global uint *counts, global uchar *flat, local uint *scratch, %s, uint n) {\n"
                        .formatted(name, buffers, given);
    }

    /** With {@code inRows}, the ids of a group's work-items are consecutive. */
    private static Node kernel(Generator generator, String name, Scope scope, Node ids, boolean inRows) {
        Dice dice = generator.dice();
        Features features = generator.features();
        Inputs inputs = new Inputs(generator, scope);
        for (int i = dice.between(1, 2); i > 0; i--) {
            inputs.addView();
        }
        if (dice.oneIn(4)) {
            inputs.addTable();
        }
        Memories memories = new Memories(generator, scope);
        String buffers = memories.addGlobal(inRows, "g0", "twin") + ", " + memories.addGlobal(inRows, "g1");
        if (features.groups) {
            memories.addLocal();
        }
        if (features.atomics) {
            memories.addAtomics();
        }
        if (features.halfAccesses) {
            memories.addHalves();
        }
        if (features.elementWise) {
            String statement = new ElementWise(generator, scope, 0).statement().toString();
            scope.actions.addAll(List.of(statement, statement));
        }
        Node array = dice.oneIn(4) ? memories.addPrivate() : Node.text();
        Variables variables = new Variables(generator, scope);
        String given = variables.addGiven();
        Statements statements = new Statements(generator);
        if (features.calls) {
            addCalls(generator, statements, scope);
        }
        if (dice.oneIn(3)) {
            scope.jumps.add("{ out[id] ^= hash; return; }");
        }
        Node together = features.groups
                ? new GroupStatements(generator, statements, memories.others()).block(scope, dice.between(1, 2))
                : statements.block(scope, dice.below(2));
        return Node.text(
                head(features, name, buffers, given),
                ids,
                dice.among("uint", "uint", "ulong") + " hash = 1;\n",
                memories.declarations(),
                variables.declarations(),
                together,
                statements.block(scope, dice.between(0, features.groups ? 2 : 3)),
                variables.observations(),
                array,
                "out[id] += hash;\n}\n");
    }

    private static Node ids(Generator generator, Scope scope, Launch launch) {
        Dice dice = generator.dice();
        Type type = Type.named(dice.among("int", "uint", "ulong"));
        String linear =
                launch.dimensions() == 1 && launch.offset()[0] == 0 ? "get_global_id(0)" : "get_global_linear_id()";
        scope.addCounter(new Place(Type.UINT, "n", Place.Use.SAME));
        scope.addCounter(new Place(type, "id", Place.Use.FIXED));
        scope.counters.add(scope.counters.getLast());
        scope.addCounter(
                new Place(Type.ULONG, "get_global_id(" + dice.below(launch.dimensions()) + ")", Place.Use.FIXED));
        if (dice.oneIn(4)) {
            scope.addCounter(new Place(
                    Type.ULONG,
                    dice.among("((ulong) id / n)", "(ulong) (id % n)", "(id % get_local_size(0))"),
                    Place.Use.FIXED));
        }
        Node id = Node.text(type, " id = ", linear, ";\n");
        if (!generator.features().groups) {
            return id;
        }
        Type local = Type.named(dice.among("int", "uint", "ulong"));
        scope.addCounter(new Place(local, "lid", Place.Use.FIXED));
        scope.addCounter(new Place(Type.ULONG, dice.among("get_group_id(0)", "get_local_size(0)"), Place.Use.SAME));
        scope.places.add(new Place(Type.UINT, "same", Place.Use.UNIFORM));
        if (generator.features().subGroupSize > 0) {
            scope.addCounter(new Place(
                    Type.UINT, dice.among("get_sub_group_local_id()", "get_sub_group_id()"), Place.Use.FIXED));
        }
        if (dice.oneIn(4)) {
            // The same for the whole group, though a compiler cannot tell.
            scope.addCounter(new Place(Type.UINT, "(n + (uint) lid / (n + 63))", Place.Use.SAME));
        }
        return Node.text(
                id,
                Node.optional(
                        local, " lid = ", launch.dimensions() == 1 ? "get_local_id(0);" : "get_local_linear_id();"),
                Node.optional("uint size = get_local_size(0) * get_local_size(1) * get_local_size(2);"),
                Node.optional("uint same = get_group_id(0);"));
    }

    private static void addCalls(Generator generator, Statements statements, Scope scope) {
        Dice dice = generator.dice();
        Functions functions = new Functions(generator, statements);
        List<Place> reachable =
                scope.places.stream().filter(place -> !place.space().isEmpty()).toList();
        if (dice.oneIn(2)) {
            Place call = functions.pure();
            scope.places.addAll(List.of(call, call));
        }
        if (!reachable.isEmpty() && dice.oneIn(2)) {
            Place target = dice.pick(reachable);
            (target.use() == Place.Use.SHARED ? scope.sharedActions : scope.actions).add(functions.changing(target));
        }
    }
}
