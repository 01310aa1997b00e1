package machine

import "github.com/fastjvm/fastjvm/heap"

// How far below the heap's base the other two pinned bases are.
const belowMetadata, belowCards = -heap.MetadataOffset, -heap.CardsOffset

var _, _ = belowMetadata, belowCards // only assembly reads them
