package tidemark.intake.logs;

import java.util.List;
import tidemark.notation.Names;

/** Tells a latency's unit. Most formats have one, and in the others it shows in how a file's first lines are written. */
interface UnitRule {
    /** The software is what a {@code #Software} line names, or empty. */
    record FirstLines(String software, List<String> latencies) {}

    /** As {@code formats.yaml} names it. */
    static UnitRule named(String name) {
        return switch (name) {
            case "caddy" -> new CaddyUnit(null);
            case "w3c" -> new W3cUnit("", false);
            default -> {
                Unit unit = Names.parse(Unit.class, name);
                yield latency -> unit;
            }
        };
    }

    /** One that could be in two units is refused. */
    Unit of(String latency);

    default UnitRule fittedTo(FirstLines first) {
        return this;
    }
}
