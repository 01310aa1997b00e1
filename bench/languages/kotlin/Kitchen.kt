// A kitchen's orders: data classes, sealed types, sequences, coroutines that yield, and nullable numbers.
data class Order(val table: Int, val dish: String, val cents: Int, val tip: Int?)

sealed interface Step
data class Chop(val pieces: Int) : Step
data class Boil(val minutes: Int) : Step
object Serve : Step

fun steps(order: Order) = sequence {
    repeat(order.table % 4) { yield(Chop(it + 2)) }
    yield(Boil(order.dish.length))
    yield(Serve)
}

fun seconds(step: Step) = when (step) {
    is Chop -> step.pieces * 3
    is Boil -> step.minutes * 60
    Serve -> 20
}

fun main() {
    val dishes = listOf("soup", "dumplings", "pie", "noodles", "stew")
    var checksum = 0L
    for (day in 1..250) {
        val orders = List(20_000) { Order(it % 53, dishes[(it + day) % 5], 400 + it * 13 % 900, (it % 300).takeIf { tip -> tip % 3 == 0 }) }
        val bills = orders.groupingBy { it.table to it.dish }.fold(0) { sum, order -> sum + order.cents + (order.tip ?: 0) }
        val work = orders.asSequence().filter { it.cents > 700 }.flatMap(::steps).map(::seconds).sum()
        val best = orders.map { it.copy(cents = it.cents - 50) }.sortedByDescending { it.cents }.take(50)
        val menu = best.joinToString { "${it.dish.uppercase()} at ${it.table}" }
        checksum = checksum * 31 + bills.values.max() + work + menu.hashCode()
    }
    println(checksum)
}
