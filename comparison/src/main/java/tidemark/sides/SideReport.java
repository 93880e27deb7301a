package tidemark.sides;

import java.time.Duration;

/**
 * A side's answer to an order.
 *
 * @param firstStep the step at which its job took over: 0, unless it resumed
 * @param took since the run began, which takes in the JVM's start unless an earlier run had made it
 */
public record SideReport(String version, int firstStep, Duration took) {}
