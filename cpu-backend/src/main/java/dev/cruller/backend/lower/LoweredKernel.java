package dev.cruller.backend.lower;

import dev.cruller.backend.analysis.Facts;
import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.Loop;
import dev.cruller.backend.analysis.LoopExits;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.ir.Block;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Space;
import java.util.ArrayList;
import java.util.List;

/**
 * A kernel after the passes that both kinds of code share. Nothing changes it any more.
 *
 * @param usesGroups whether it can tell how work-items are grouped; if not, they may run in any tiles
 * @param waitsInLoop whether a loop waits for an atomic or volatile value, which would hang under a mask
 * @param loopSize the instructions in the largest innermost loop, or zero if there is none
 * @param itemHooks the hooks that are called for each work-item
 */
public record LoweredKernel(
        KernelSignature signature,
        Regions regions,
        ObjectTable objects,
        Facts facts,
        boolean usesGroups,
        boolean waitsInLoop,
        ObjectUses uses,
        int size,
        int loopSize,
        int itemHooks) {

    public static LoweredKernel of(
            KernelSignature signature, Regions regions, List<Function> callees, ObjectTable objects, Facts facts) {
        boolean usesGroups = regions.overlapItems();
        for (int i = 0; i < objects.size(); i++) {
            usesGroups |= objects.get(i).space() == Space.LOCAL;
        }
        boolean waits = regions.waits().contains(Detail.Barrier.YIELD);
        for (Function callee : callees) {
            Graph graph = new Graph(callee);
            for (Loop loop : graph.loops()) {
                waits |= LoopExits.waits(graph, loop);
            }
        }
        List<Function> functions = new ArrayList<>(regions.functions());
        functions.addAll(callees);

        int size = 0;
        int loopSize = 0;
        int itemHooks = 0;
        for (Function function : functions) {
            loopSize = Math.max(loopSize, loopSize(function));
            for (Block block : function.blocks()) {
                size += block.instructions().size();
                for (Instruction instruction : block.instructions()) {
                    usesGroups |= revealsGroups(instruction.detail());
                    itemHooks += instruction.detail() instanceof Detail.Hook hook && hook.perItem() ? 1 : 0;
                }
            }
        }

        return new LoweredKernel(
                signature,
                regions,
                objects,
                facts,
                usesGroups,
                waits,
                new ObjectUses(functions, objects),
                size,
                loopSize,
                itemHooks);
    }

    private static int loopSize(Function function) {
        int largest = 0;
        for (Loop loop : new Graph(function).loops()) {
            int size = 1;
            for (Block block : loop.blocks()) {
                size += block.instructions().size();
            }
            largest = loop.isInnermost() ? Math.max(largest, size) : largest;
        }
        return largest;
    }

    private static boolean revealsGroups(Detail detail) {
        return detail instanceof Detail.Hook
                || (detail instanceof Detail.Range range
                        && (range.property() == Detail.Range.Property.LOCAL_ID
                                || range.property() == Detail.Range.Property.GROUP_ID
                                || range.property() == Detail.Range.Property.LOCAL_SIZE));
    }
}
