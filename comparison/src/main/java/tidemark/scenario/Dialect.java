package tidemark.scenario;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tidemark.intake.formats.Yaml;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.run.Exercise;
import tidemark.verdict.Expected;

/** How one job's scenarios are written, made up and made plainer. */
public interface Dialect {
    /** The job with its default settings. */
    Job job();

    Exercise exercise(Job job);

    /** The job's settings that a scenario may give, apart from the clock and the idleness. */
    List<String> settings();

    /** The lines of a scenario file that say which job it is for, with which settings. */
    List<String> header(Job job, Path file);

    /** An event's record as a step file holds it, and the partition that the event names, if any. */
    record Placed(String record, String partition) {}

    /** The event must name one of these partitions, if there are any. */
    Placed read(String stream, Yaml event, List<String> partitions);

    /** As YAML. */
    String write(Placed event);

    /** A record's stream and time, and its values by their names in lower case. */
    record Facts(String stream, long time, Map<String, @Nullable Object> values) {}

    Facts facts(String record);

    List<Expected> expected(Map<String, Yaml> lists, Job job);

    /** The names of the lists that {@code expect} may hold. */
    List<String> expectable();

    /** Ways to make a record plainer, the boldest first. */
    List<UnaryOperator<String>> simplifications();

    /** Makes up a schedule for each run of a hunt. */
    IntFunction<Scenario> random(long seed, Clock clock) throws IOException;
}
