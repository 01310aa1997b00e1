// A lending library: dynamic calls, properties, closures, ranges and strings.
class Book { String title; int year; def shelf; int loans }

class Fine {
    def cents
    def plus(other) { new Fine(cents: cents + other.cents) }
}

def ways(n) { n < 2 ? 1 : ways(n - 1) + ways(n - 2) }

def books = (1..2000).collect { new Book(title: "title ${it * 7919 % 2003}", year: 1900 + it % 120, shelf: "S${it % 40}".toString()) }
long checksum = 0
30.times { round ->
    def fine = new Fine(cents: 0)
    def byShelf = [:].withDefault { 0 }
    20000.times { i ->
        def book = books[(i * 31 + round) % books.size()]
        book.loans++
        byShelf[book.shelf] += 1
        if (i % 7 == 0) fine = fine + new Fine(cents: book.year % 13)
    }
    def popular = books.findAll { it.year > 1950 }.sort(false) { -it.loans }.take(20)*.title
    def decades = books.groupBy { it.year.intdiv(10) }.collectEntries { decade, list -> [decade, list.sum { it.loans }] }
    checksum = checksum * 31 + fine.cents + byShelf.values().max() + popular.join(',').hashCode() + decades[195] + ways(25)
}
println checksum
