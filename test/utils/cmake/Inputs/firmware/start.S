.text
.thumb
bx lr
