package tidemark.flink.harness.clock;

import java.io.Serializable;
import java.time.ZoneId;
import java.util.Map;
import tidemark.side.Notes;

/**
 * What a clock needs to know beside the job's own strategy.
 *
 * @param input whose records it sees; several have commas between
 * @param atSource whether it sees each record's partition
 * @param number among the job's clocks
 * @param zones of each clock that leads to the output, by number. All hold the same map, which is filled once the job is
 *     defined and before it is sent
 *
 */
record ClockSettings(
        String input, boolean atSource, int number, Map<Integer, ZoneId> zones, Progress progress, Notes notes)
        implements Serializable {}
