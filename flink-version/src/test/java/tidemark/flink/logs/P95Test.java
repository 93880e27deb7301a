package tidemark.flink.logs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** Both Flink sides' p95 against the definition, with the latencies split between two sessions that then merge. */
class P95Test {
    @Property(seed = "1", tries = 300)
    void isTheValueOfRankCeilingOfNinetyFivePercent(
            @ForAll @Size(max = 70) List<@IntRange(max = 40) Integer> latencies,
            @ForAll @IntRange(max = 70) int split) {
        List<Integer> sorted = latencies.stream().sorted().toList();
        Integer expected = sorted.isEmpty() ? null : sorted.get((int) Math.ceil(sorted.size() * 95 / 100.0) - 1);
        DataStreamLogs.CountRequests aggregate = new DataStreamLogs.CountRequests();
        List<DataStreamLogs.Tally> tallies = List.of(aggregate.createAccumulator(), aggregate.createAccumulator());
        TableLogs.Percentile95 function = new TableLogs.Percentile95();
        List<TableLogs.Latencies> counts = List.of(function.createAccumulator(), function.createAccumulator());
        for (int at = 0; at < latencies.size(); at++) {
            aggregate.add(new DataStreamLogs.Request(0, "/", 200, latencies.get(at)), tallies.get(at < split ? 0 : 1));
            function.accumulate(counts.get(at < split ? 0 : 1), latencies.get(at));
            function.accumulate(counts.get(0), null);
        }
        aggregate.merge(tallies.get(0), tallies.get(1));
        function.merge(counts.get(0), counts.subList(1, 2));

        assertThat(tallies.get(0).p95()).isEqualTo(expected);
        assertThat(function.getValue(counts.get(0))).isEqualTo(expected);
    }
}
