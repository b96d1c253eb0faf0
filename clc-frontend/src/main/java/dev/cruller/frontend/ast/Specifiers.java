package dev.cruller.frontend.ast;

import dev.cruller.ir.Location;
import java.util.List;
import java.util.Set;

/** What the declarators of one declaration share. Conflicting modifiers or qualifiers are the checker's to refuse. */
public record Specifiers(
        Set<Modifier> modifiers,
        Set<Qualifier> qualifiers,
        TypeSpecifier type,
        List<Attribute> attributes,
        Location location) {}
