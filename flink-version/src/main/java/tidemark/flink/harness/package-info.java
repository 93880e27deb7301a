/** What runs a Flink job step by step, on a cluster or inside this JVM. */
@NullMarked
package tidemark.flink.harness;

import org.jspecify.annotations.NullMarked;
