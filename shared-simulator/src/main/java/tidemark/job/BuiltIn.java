package tidemark.job;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tidemark.simulator.Simulation;

/** A job that comes with Tidemark: one stream, which can be simulated, and the same three sides. */
public interface BuiltIn extends Job {
    /** Its name, and then any others that it goes by. */
    List<String> names();

    /** The names of all the files that {@link #views} may give, under any settings. */
    List<String> viewNames();

    Simulation simulation();

    @Override
    BuiltIn with(Map<String, String> settings);

    @Override
    default String name() {
        return names().get(0);
    }

    @Override
    default List<String> streams() {
        return List.of(name());
    }

    @Override
    default ZoneId zone() {
        return ZoneId.of("UTC");
    }

    @Override
    default Strictness strictness() {
        return new Strictness(true, true);
    }

    @Override
    default List<Side> sides() {
        return Side.ALL;
    }

    @Override
    default Optional<Source> source(Side side) {
        return Optional.empty();
    }

    @Override
    default boolean writesParquet() {
        return mode() == Mode.APPEND;
    }

    @Override
    default boolean ignoresOrder() {
        return true;
    }

    @Override
    default String streamOf(String record) {
        return name();
    }
}
