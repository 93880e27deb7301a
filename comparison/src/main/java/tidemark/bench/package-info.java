/** The benchmark: the sides, the whole command and two baselines, measured in turns on equal work. */
@NullMarked
package tidemark.bench;

import org.jspecify.annotations.NullMarked;
