package dev.cruller.frontend.types;

import dev.cruller.ir.Element;
import dev.cruller.ir.KernelParameter;
import java.util.Locale;

/** A pipe. It is a pointer in the IR, and built-in source may cast it to one. */
public record PipeType(CType packet, KernelParameter.AccessMode access) implements CType {
    @Override
    public long size() {
        return Element.POINTER.size();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof PipeType that && packet.equals(that.packet) && access == that.access;
    }

    @Override
    public int hashCode() {
        return packet.hashCode() * 31 + access.hashCode();
    }

    @Override
    public String toString() {
        return access.name().toLowerCase(Locale.ROOT) + " pipe " + packet;
    }
}
