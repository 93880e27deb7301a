package tidemark.sides;

import java.time.Duration;
import tidemark.protocol.Answer;

/**
 * A side's answer to an order.
 *
 * @param took since the run began, which takes in the JVM's start unless an earlier run had made it
 */
public record SideReport(Answer answer, Duration took) {}
