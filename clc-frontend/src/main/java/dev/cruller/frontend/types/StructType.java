package dev.cruller.frontend.types;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A struct or a union, which is incomplete until it is defined. These compare by identity. */
public final class StructType implements CType {
    private final String tag;
    private final boolean isUnion;
    private final Map<String, Member> byName = new HashMap<>();
    private List<Member> members = List.of();
    private String typedefName = "";
    private boolean isComplete;
    private boolean hasConstMember;
    private long size;
    private int alignment = 1;

    /** A member. The name of an anonymous struct or union is empty. */
    public record Member(int index, String name, Qualified type, long offset) {}

    /** A member that has an alignment but no place yet. */
    public record Field(String name, Qualified type, int alignment) {}

    /** The tag may be empty. */
    public StructType(String tag, boolean isUnion) {
        this.tag = tag;
        this.isUnion = isUnion;
    }

    /** Lays the fields out and completes the type. */
    public void define(List<Field> fields, int minimumAlignment) {
        List<Member> placed = new ArrayList<>();
        alignment = Math.max(1, minimumAlignment);
        for (Field field : fields) {
            long offset = isUnion ? 0 : roundUp(size, field.alignment());
            Member member = new Member(placed.size(), field.name(), field.type(), offset);
            placed.add(member);
            index(member);
            hasConstMember |=
                    field.type().isConst() || (field.type().type() instanceof StructType inner && inner.hasConstMember);
            size = Math.max(size, offset + field.type().type().size());
            alignment = Math.max(alignment, field.alignment());
        }
        size = roundUp(size, alignment);
        members = List.copyOf(placed);
        isComplete = true;
    }

    private void index(Member member) {
        if (!member.name().isEmpty()) {
            byName.put(member.name(), member);
        } else if (member.type().type() instanceof StructType anonymous) {
            for (String name : anonymous.memberNames()) {
                byName.put(name, member);
            }
        }
    }

    private static long roundUp(long offset, int alignment) {
        return (offset + alignment - 1) & -(long) alignment;
    }

    public boolean isUnion() {
        return isUnion;
    }

    /** Whether a member at any depth is {@code const}, so that the whole cannot be assigned. */
    public boolean hasConstMember() {
        return hasConstMember;
    }

    public List<Member> members() {
        return members;
    }

    /** The member of that name, or the anonymous member that holds it. */
    public @Nullable Member find(String name) {
        return byName.get(name);
    }

    /** Every name that {@link #find} knows. */
    public Set<String> memberNames() {
        return Collections.unmodifiableSet(byName.keySet());
    }

    /** Offers a name to a type that has no tag. The first one sticks. */
    public void nameByTypedef(String name) {
        if (typedefName.isEmpty()) {
            typedefName = name;
        }
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int alignment() {
        return alignment;
    }

    @Override
    public boolean isComplete() {
        return isComplete;
    }

    @Override
    public boolean isAggregate() {
        return true;
    }

    @Override
    public String toString() {
        if (tag.isEmpty() && !typedefName.isEmpty()) {
            return typedefName;
        }
        return (isUnion ? "union " : "struct ") + (tag.isEmpty() ? "(anonymous)" : tag);
    }
}
