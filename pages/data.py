from logit_explorer.data import page

page.show()
