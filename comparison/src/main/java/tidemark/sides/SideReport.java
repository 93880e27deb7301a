package tidemark.sides;

import java.time.Duration;

/**
 * A side's answer to an order.
 *
 * @param firstStep the step at which its job took over: 0, unless it resumed
 * @param took from the order, or from the JVM's start if it was the first
 */
public record SideReport(String version, int firstStep, Duration took) {}
