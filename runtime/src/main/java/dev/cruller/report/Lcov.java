package dev.cruller.report;

import java.util.List;

/** Coverage as an LCOV tracefile. */
final class Lcov {
    private Lcov() {}

    /** The record of one file, which lies at a path. */
    static String of(FileCoverage file, String path) {
        StringBuilder text = new StringBuilder("TN:\nSF:" + path.replaceAll("\\R", " ") + "\n");
        for (int line : file.branchLines()) {
            List<long[]> branches = file.branchesAt(line);
            for (int block = 0; block < branches.size(); block++) {
                long[] ways = branches.get(block);
                for (int way = 0; way < ways.length; way++) {
                    // A dash says that the choice itself was never reached.
                    String count = ways[0] + ways[1] == 0 ? "-" : Long.toString(ways[way]);
                    text.append("BRDA:" + line + "," + block + "," + way + "," + count + "\n");
                }
            }
        }
        text.append("BRF:" + file.branchShare().all() + "\nBRH:"
                + file.branchShare().hit() + "\n");
        file.lines().forEach((line, counters) -> text.append("DA:" + line + "," + counters[0] + "\n"));
        return text + "LF:" + file.lineShare().all() + "\nLH:"
                + file.lineShare().hit() + "\nend_of_record\n";
    }
}
