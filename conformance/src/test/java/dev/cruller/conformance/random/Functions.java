package dev.cruller.conformance.random;

import java.util.ArrayList;
import java.util.List;

/** Random helper functions. Each may call those made before it. */
final class Functions {
    private final Generator generator;
    private final Statements statements;
    private final List<Place> callable = new ArrayList<>();

    Functions(Generator generator, Statements statements) {
        this.generator = generator;
        this.statements = statements;
    }

    /** Defines a function with no side effects, and gives a call of it. */
    Place pure() {
        Type result = generator.features().type();
        Type parameter = generator.features().type();
        String name = define(result, parameter + " given", new Place(parameter, "given", Place.Use.PRIVATE, "private"));
        Place call = new Place(result, name + "(${" + parameter + "}, ${uchar})", Place.Use.FIXED);
        callable.add(call);
        return call;
    }

    /** Defines a function that writes through a pointer, and gives a statement that calls it on a place. */
    String changing(Place target) {
        String space = generator.dice().oneIn(3) ? "" : target.space() + " ";
        String name = define(
                Type.UINT, space + target.type() + " *given", new Place(target.type(), "(*given)", Place.Use.PRIVATE));
        return "hash += " + name + "(&" + target.pattern() + ", ${uchar});";
    }

    private String define(Type result, String parameter, Place given) {
        Scope scope = new Scope();
        scope.places.addAll(callable);
        scope.places.addAll(List.of(given, given));
        scope.addCounter(new Place(Type.named("uchar"), "small", Place.Use.FIXED));
        scope.addCounter(new Place(Type.ULONG, "get_global_size(0)", Place.Use.SAME));
        scope.addCounter(new Place(Type.ULONG, "get_global_id(0)", Place.Use.FIXED));
        Variables variables = new Variables(generator, scope);
        Expressions expressions = generator.expressions();
        scope.jumps.add("return ${" + result + "};");
        String name = generator.names().global(generator.names().local("f"));
        String prefix = generator.dice().among("", "static ", "static inline ", "__attribute__((noinline)) ");
        Node body = statements.block(scope, generator.dice().between(1, 2));
        // Some loops use the kernel's count.
        String count =
                body.toString().contains("(int) n;") || body.toString().contains("+= n * 3") ? "uint n = 21;\n" : "";
        generator
                .definitions()
                .add(Node.optional(
                        prefix,
                        "%s %s(%s, uchar small) {\nuint hash = 0;\n".formatted(result, name, parameter),
                        count,
                        variables.declarations(),
                        body,
                        variables.observations(),
                        "return ",
                        expressions.convert(Node.text("hash"), Type.UINT, result),
                        ";\n}"));
        return name;
    }
}
