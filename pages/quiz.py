from logit_explorer.quiz import page

page.show()
